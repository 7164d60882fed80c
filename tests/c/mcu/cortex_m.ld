/* The test defines flash_origin and ram_origin for each machine. */
MEMORY {
  FLASH : ORIGIN = flash_origin, LENGTH = 512K
  RAM : ORIGIN = ram_origin, LENGTH = 256K
}
ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .data : { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
  .bss : { bss_start = .; *(.bss*) *(COMMON) bss_end = .; } > RAM
  data_in_flash = LOADADDR(.data);
  end = bss_end;
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
