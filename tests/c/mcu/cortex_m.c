/* Starts a C program on any of QEMU's Cortex-M machines. Its output goes through semihosting. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

extern char data_in_flash[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

int main(void);
void initialise_monitor_handles(void);
void reset(void);

void reset(void) {
#ifdef __ARM_FP
  volatile uint32_t *const coprocessor_access = (uint32_t *)0xE000ED88;
  *coprocessor_access |= 0xFU << 20;
#endif
  memcpy(data_start, data_in_flash, (size_t)(data_end - data_start));
  memset(bss_start, 0, (size_t)(bss_end - bss_start));
  initialise_monitor_handles();
  exit(main());
}

static void fault(void) { _Exit(EXIT_FAILURE); }

/* newlib's exit calls this, which the usual start-up files would bring. */
void _fini(void) {} /* NOLINT(bugprone-reserved-identifier) */

__attribute__((section(".vectors"), used)) static const struct {
  char *stack;
  void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
