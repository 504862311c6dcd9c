// I2C bus 1, with an OLED on it. The last picture that it was sent is in /sys/kernel/debug/panel.

#include <linux/debugfs.h>
#include <linux/i2c.h>
#include <linux/module.h>

#define ADDRESS 0x3c
#define PIXELS 0x40 // the control byte before pixel data

static u8 memory[128 * 64 / 8];
static struct debugfs_blob_wrapper picture = {memory, sizeof(memory)};

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count) {
    for (struct i2c_msg *each = messages; each < messages + count; each++) {
        if (each->addr != ADDRESS)
            return -EREMOTEIO;
        if (each->len == 1 + sizeof(memory) && each->buf[0] == PIXELS)
            memcpy(memory, each->buf + 1, sizeof(memory));
    }
    return count;
}

static u32 functionality(struct i2c_adapter *bus) { return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL; }

static const struct i2c_algorithm algorithm = {.master_xfer = transfer, .functionality = functionality};
static struct i2c_adapter bus = {.owner = THIS_MODULE, .algo = &algorithm, .nr = 1, .name = "panel"};

static int __init start(void) {
    debugfs_create_blob("panel", 0400, NULL, &picture);
    return i2c_add_numbered_adapter(&bus);
}

module_init(start);
MODULE_LICENSE("Dual MIT/GPL");
