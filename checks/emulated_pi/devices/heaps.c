// The kernel's DMA heap core and its system heap. As one module, they can have only one start.

#include <linux/module.h>

#undef subsys_initcall
#define subsys_initcall(function)
#include "dma-heap.c"

#pragma push_macro("module_init")
#undef module_init
#define module_init(function)
#include "system_heap.c"
#pragma pop_macro("module_init")

static int __init start(void) { return dma_heap_init() ?: system_heap_create(); }

module_init(start);
MODULE_LICENSE("GPL");
MODULE_IMPORT_NS(DMA_BUF);
