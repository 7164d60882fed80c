/* The HAL's own file has only half the flash. The last 64K are for a show. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 192K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
