/* All that differs between operating systems. */
#pragma once

#include <fcntl.h>
#include <glib/gstdio.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

/* A text that is the same for all names of one file or folder. NULL if there is none at @path. */
char *system_file_id (const char *path);

/* Opens a file that has no name yet, and so vanishes however the program ends. −1 where @folder cannot have one. */
int system_open_unnamed (const char *folder, int mode);
gboolean system_give_name (int unnamed, const char *path);

/* Gives an open file the mode of @old, and its owner and group as far as the user may. */
void system_copy_access (int file, const GStatBuf *old);
