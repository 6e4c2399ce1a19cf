"""What a folder must be able to do for several machines to share it."""

from pathlib import Path

import psutil

from stepshot.errors import BadInput

# With these, NFS and SMB keep a lock on the machine that took it, and the others never see it.
LOCAL_LOCKS = {"nolock", "local_lock=all", "local_lock=flock", "nobrl"}


def check_locks_are_shared(folder: Path) -> None:
    mounts = [each for each in psutil.disk_partitions(all=True) if folder.is_relative_to(each.mountpoint)]
    # Of mounts in the same place, the last hides the others.
    for mount in sorted(mounts, key=lambda each: len(each.mountpoint))[-1:]:
        if options := sorted(LOCAL_LOCKS.intersection(mount.opts.split(","))):
            cause = (
                f"is mounted with {options[0]}, which hides its locks from other machines; mount it without"
            )
            raise BadInput(Path(mount.mountpoint), cause)
