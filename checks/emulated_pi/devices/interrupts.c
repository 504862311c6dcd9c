// The kernel's interrupt simulator, without a call that a module may not make.

#include <linux/irq.h>

#define irq_to_desc(number) irq_data_to_desc(irq_get_irq_data(number))
#include "irq_sim.c"
