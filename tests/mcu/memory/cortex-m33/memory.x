/* The secure addresses of QEMU's mps2-an505. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 256K
  RAM : ORIGIN = 0x38000000, LENGTH = 256K
}
