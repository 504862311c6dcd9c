#!/bin/bash
# Runs in the guest. Each line from the host is a command, and each reply a status and its output.
exec 3<>/dev/virtio-ports/orders
echo 0 >&3
while read -r order <&3; do
    bash -ec "$(base64 -d <<<"$order")" >/run/output 2>&1 </dev/null 3>&-
    echo "$? $(base64 -w 0 /run/output)" >&3
done
