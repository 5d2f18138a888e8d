/* All that differs between operating systems. */
#pragma once

#include <fcntl.h>
#include <glib/gstdio.h>

#ifndef O_BINARY
#define O_BINARY 0
#endif

/* Call it first in main(). Returns the arguments, which on Windows are fetched anew as UTF-8; free them. */
char **system_start (char **argv);

/* Where the program's files of one kind, such as "locale", are installed. Elsewhere than on Windows that is the
 * @configured folder. */
char *system_data_folder (const char *configured, const char *kind);

/* Asks that a large block be backed by huge pages. */
void system_advise_huge_pages (char *block, size_t size);

/* A text that is the same for all names of one file or folder. NULL if there is none at @path. */
char *system_file_id (const char *path);

/* The absolute path with every symbolic link followed. NULL if there is nothing at @path. */
char *system_real_path (const char *path);

/* Takes an open file for oneself until it is closed or the program ends, however it ends. FALSE if it is taken. */
gboolean system_try_lock (int file);

/* Opens a file that has no name yet, and so vanishes however the program ends. −1 where @folder cannot have one. */
int system_open_unnamed (const char *folder, int mode);
gboolean system_give_name (int unnamed, const char *path);

/* Gives an open file the mode of @old, and its owner and group as far as the user may. */
void system_copy_access (int file, const GStatBuf *old);
