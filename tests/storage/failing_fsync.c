/* Preloaded into a daemon. A flush fails while the file named by FAIL_FSYNC has a byte left. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int fsync(int descriptor) {
    const char *path = getenv("FAIL_FSYNC");
    struct stat file;
    if (stat(path, &file) || !file.st_size || truncate(path, file.st_size - 1)) return 0;
    errno = EIO;
    return -1;
}

int fdatasync(int descriptor) { return fsync(descriptor); }
