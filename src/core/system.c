#include "core/system.h"

#include <gio/gio.h>
#include <stdint.h>
#include <unistd.h>

#ifdef G_OS_WIN32

char *
system_file_id (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

void
system_copy_access (int file, const GStatBuf *old)
{
}

#else

/* GIO would shorten "link/../name" without following the link. */
char *
system_file_id (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino)
                                     : NULL;
}

void
system_copy_access (int file, const GStatBuf *old)
{
  G_GNUC_UNUSED gboolean is_kept = fchown (file, old->st_uid, old->st_gid) == 0 || fchown (file, -1, old->st_gid) == 0;

  fchmod (file, old->st_mode & 0777);
}

#endif

#ifdef __linux__

#define OPEN_FILES "/proc/self/fd"

int
system_open_unnamed (const char *folder, int mode)
{
  return g_access (OPEN_FILES, X_OK) == 0 ? g_open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
}

gboolean
system_give_name (int unnamed, const char *path)
{
  g_autofree char *link = g_strdup_printf (OPEN_FILES "/%d", unnamed);

  return linkat (AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

#else

int
system_open_unnamed (const char *folder, int mode)
{
  return -1;
}

gboolean
system_give_name (int unnamed, const char *path)
{
  return FALSE;
}

#endif
