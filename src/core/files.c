#include "core/files.h"

#include "core/errors.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

GBytes *
file_read (const char *path, size_t limit, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) cause = NULL;
  GStatBuf status;
  char *contents;
  gsize length;

  if (g_stat (path, &status) != 0)
    fail (error, CHALKNET_ERROR_FILE, _ ("%s cannot be opened: %s."), name, g_strerror (errno));
  else if (!S_ISREG (status.st_mode) && !S_ISFIFO (status.st_mode))
    fail (error, CHALKNET_ERROR_FILE, _ ("%s is a folder or a device, not a file."), name);
  else if ((guint64) status.st_size > limit)
    fail (error, CHALKNET_ERROR_DATA, _ ("%s is larger than the limit of %zu MiB."), name, limit >> 20);
  else if (!g_file_get_contents (path, &contents, &length, &cause))
    fail (error, CHALKNET_ERROR_FILE, _ ("%s cannot be opened: %s."), name, cause->message);
  else
    return g_bytes_new_take (contents, length);
  return NULL;
}

gboolean
file_replace (const char *path, const void *contents, gssize length, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GError) cause = NULL;
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  /* Renaming over a link or a device would replace the thing itself and not what it leads to. */
  g_autofree char *destination = exists ? realpath (path, NULL) : NULL;
  if (exists && !S_ISREG (status.st_mode))
    return fail (error, CHALKNET_ERROR_FILE, _ ("%s is a folder or a device, not a file."), name);

  if (g_file_set_contents_full (destination != NULL ? destination : path, contents, length,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                exists ? (int) (status.st_mode & 0777) : 0666, &cause))
    return TRUE;
  return fail (error, CHALKNET_ERROR_FILE,
               exists ? _ ("%s was not saved, and the old file is unchanged. %s") : _ ("%s was not saved. %s"), name,
               cause->message);
}
