"""The emulated Pi: its power, and a root shell in it. It has no network card."""

import os
import subprocess
from base64 import b64decode, b64encode
from pathlib import Path
from select import select

ANSWERS_WITHIN = 3600  # seconds, on a busy host
KERNEL_OPTIONS = "console=ttyAMA0 quiet rw audit=0 initcall_blacklist=pl061_gpio_driver_init"


class CheckError(Exception):
    """Something that must hold does not."""


class Guest:
    """Runs what build.sh has left in `folder`. The guest sees `shared` as /mnt/host."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.shared = folder / "shared"
        self.shared.mkdir(exist_ok=True)
        self._qemu: subprocess.Popen[bytes] | None = None
        self._orders, self._replies = (self._pipe(f"orders.{end}") for end in ("in", "out"))

    def _pipe(self, name: str) -> int:
        if not (self.folder / name).exists():
            os.mkfifo(self.folder / name)
        return os.open(self.folder / name, os.O_RDWR)

    def power_on(self, *qemu_options: str) -> None:
        """Return once it takes commands."""
        command = [
            *(
                "qemu-system-aarch64",
                "-machine",
                "virt,acpi=off",
                "-cpu",
                "cortex-a53",
                "-m",
                "512",
            ),
            # Its clock counts instructions, as at 1 GHz. So the product's deadlines can stay as
            # they are, however slow the host is.
            *(
                "-icount",
                "shift=0",
                "-nodefaults",
                "-nic",
                "none",
                "-display",
                "none",
                "-no-reboot",
            ),
            *("-kernel", "vmlinuz", "-initrd", "initramfs.cpio", "-dtb", "board.dtb"),
            *("-append", KERNEL_OPTIONS, "-serial", "file:console.log"),
            *("-drive", "file=card.img,format=raw,if=virtio", "-device", "virtio-serial-pci"),
            *("-virtfs", "local,path=shared,mount_tag=host,security_model=none,readonly=on"),
            *("-chardev", "pipe,id=orders,path=orders"),
            *("-device", "virtserialport,chardev=orders,name=orders", *qemu_options),
        ]
        self._qemu = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL)
        self._reply()

    def cut_power(self) -> None:
        """Whatever it has not written to its card is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def powers_off(self) -> bool:
        """Wait for it to end, and say whether its kernel switched it off."""
        assert self._qemu
        self._qemu.wait(ANSWERS_WITHIN)
        return b"reboot: Power down" in (self.folder / "console.log").read_bytes()

    def run(self, command: str) -> str:
        """Run a command in bash, as root, and return what it prints.

        Raises:
            CheckError: It failed.
        """
        os.write(self._orders, b64encode(command.encode()) + b"\n")
        status, output = self._reply()
        if status:
            raise CheckError(f"{command!r} ended with status {status}:\n{output}")
        return output

    def _reply(self) -> tuple[int, str]:
        line, waited = b"", 0
        while not line.endswith(b"\n"):
            if select([self._replies], [], [], 1)[0]:
                line += os.read(self._replies, 65536)
            elif (waited := waited + 1) > ANSWERS_WITHIN or self._has_stopped():
                raise CheckError(f"The guest does not answer. See {self.folder}/console.log")
        status, _, output = line.strip().partition(b" ")
        return int(status), b64decode(output).decode(errors="replace").strip()

    def _has_stopped(self) -> bool:
        return bool(self._qemu and self._qemu.poll() is not None)
