/* QEMU's microbit, with its RAM raised on the command line, and mps2-an386. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 320K
}
