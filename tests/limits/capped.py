"""Runs stc with as little memory and stack as docs/limits.md promises that it needs."""

import os
import resource
import subprocess

from command import STC, StcTest

MIB = 1 << 20

# The sanitizers reserve terabytes of addresses, and make frames several times as large.
SANITIZED = bool(os.environ.get("SANITIZED"))


class CappedTest(StcTest):
    def capped(
        self, status: int, *arguments: str, memory: int = 1024 * MIB, file_size: int | None = None
    ) -> str:
        """Standard output, then standard error."""

        def restrict() -> None:
            caps = {resource.RLIMIT_AS: memory, resource.RLIMIT_STACK: 2 * MIB}
            for kind, size in ({} if SANITIZED else caps).items():
                resource.setrlimit(kind, (size, size))
            if file_size is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))

        done = subprocess.run(
            [STC, *arguments], cwd=self.folder, capture_output=True, preexec_fn=restrict
        )
        said = (done.stdout + done.stderr).decode()
        self.assertEqual(done.returncode, status, said[:1000])
        return said
