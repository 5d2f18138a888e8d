#include "core/files.h"

#include "core/errors.h"
#include "core/system.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_LINKS 40
#define PART_PREFIX ".chalknet-part-"
#define ABANDONED_SECONDS 3600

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

/* Renaming over a link would replace the link itself and not what it leads to. */
static char *
follow_links (const char *path)
{
  char *place = g_strdup (path);

  for (int i = 0; i < MAX_LINKS && g_file_test (place, G_FILE_TEST_IS_SYMLINK); i++)
    {
      g_autofree char *link = place, *folder = g_path_get_dirname (link), *target = g_file_read_link (link, NULL);

      place = target == NULL                ? g_strdup (link)
              : g_path_is_absolute (target) ? g_strdup (target)
                                            : g_build_filename (folder, target, NULL);
    }
  return place;
}

gboolean
file_check_writable (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path), *place = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (place);
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  if (exists && !S_ISREG (status.st_mode))
    return fail (error, CHALKNET_ERROR_FILE, _ ("%s is a folder or a device, not a file."), name);
  /* The system would let the administrator through. */
  if (exists && ((status.st_mode & 0222) == 0 || g_access (path, W_OK) != 0))
    return fail (error, CHALKNET_ERROR_FILE, _ ("%s is write-protected, so it is not replaced. Choose another name."),
                 name);
  return ((exists || errno == ENOENT) && g_access (folder, W_OK) == 0)
         || fail (error, CHALKNET_ERROR_FILE, _ ("%s cannot be written: %s."), name, g_strerror (errno));
}

/* A file that is yet to be made is known by its folder and its name. */
static char *
identify (const char *path)
{
  g_autofree char *place = follow_links (path), *folder = g_path_get_dirname (place);
  g_autofree char *folder_id = system_file_id (folder), *name = g_path_get_basename (place);

  return system_file_id (place) ?: g_strconcat (folder_id != NULL ? folder_id : folder, "/", name, NULL);
}

gboolean
file_is_same (const char *one, const char *other)
{
  if (one == NULL || other == NULL)
    return FALSE;

  g_autofree char *one_id = identify (one), *other_id = identify (other);
  return g_str_equal (one_id, other_id);
}

gboolean
file_check_spares (const char *path, const char *input, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return !file_is_same (path, input) || !g_file_test (input, G_FILE_TEST_EXISTS)
         || fail (error, CHALKNET_ERROR_USAGE, _ ("%s is being read, so it will not be replaced. Choose another name."),
                  name);
}

struct Replacement
{
  char *name, *path;
  char *part; /* where the new file stands until it is whole */
  int file;   /* −1 once it is closed */
  gboolean replaces, has_part;
};

static gboolean
fail_saving (const Replacement *self, GError **error)
{
  const char *cause = g_strerror (errno);

  return fail (error, CHALKNET_ERROR_FILE,
               self->replaces ? _ ("%s was not saved, and the old file is unchanged. %s") : _ ("%s was not saved. %s"),
               self->name, cause);
}

/* Where a file needs a name from the start, a killed program leaves its part behind. */
static void
remove_abandoned_parts (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_str_has_prefix (name, PART_PREFIX) ? g_build_filename (folder, name, NULL) : NULL;
      GStatBuf status;

      if (path != NULL && g_stat (path, &status) == 0
          && g_get_real_time () / G_USEC_PER_SEC - status.st_mtime > ABANDONED_SECONDS)
        g_unlink (path);
    }
}

Replacement *
replacement_new (const char *path, GError **error)
{
  if (!file_check_writable (path, error))
    return NULL;

  g_autoptr (Replacement) self = g_new0 (Replacement, 1);
  g_autofree char *unique = g_uuid_string_random ();
  GStatBuf old;

  self->name = g_filename_display_name (path);
  self->path = follow_links (path);
  self->replaces = g_stat (path, &old) == 0;

  g_autofree char *folder = g_path_get_dirname (self->path);
  int mode = self->replaces ? 0600 : 0666;

  self->part = g_strconcat (folder, G_DIR_SEPARATOR_S PART_PREFIX, unique, NULL);
  self->file = system_open_unnamed (folder, mode);
  if (self->file < 0)
    {
      remove_abandoned_parts (folder);
      self->file = g_open (self->part, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, mode);
      self->has_part = self->file >= 0;
    }
  if (self->file < 0)
    return fail_saving (self, error), NULL;
  if (self->replaces)
    system_copy_access (self->file, &old);
  return g_steal_pointer (&self);
}

static gboolean
write_all (Replacement *self, const char *bytes, size_t length, GError **error)
{
  for (size_t done = 0; done < length;)
    {
      gssize count = write (self->file, bytes + done, MIN (length - done, G_MAXINT));

      if (count < 0 && errno != EINTR)
        return fail_saving (self, error);
      done += MAX (count, 0);
    }
  return TRUE;
}

gboolean
replacement_write (const GString *text, gpointer replacement, GError **error)
{
  return write_all (replacement, text->str, text->len, error);
}

gboolean
replacement_finish (Replacement *self, GError **error)
{
  /* Else a power cut could take both the old file and the new. Some file systems have nothing to flush. */
  if (self->replaces && g_fsync (self->file) != 0 && errno != EINVAL)
    return fail_saving (self, error);

  self->has_part = self->has_part || system_give_name (self->file, self->part);
  if (!self->has_part || !g_close (g_steal_fd (&self->file), NULL) || g_rename (self->part, self->path) != 0)
    return fail_saving (self, error);
  self->has_part = FALSE;
  return TRUE;
}

void
replacement_free (Replacement *self)
{
  if (self->file >= 0)
    g_close (self->file, NULL);
  if (self->has_part)
    g_unlink (self->part);
  g_free (self->name);
  g_free (self->path);
  g_free (self->part);
  g_free (self);
}

gboolean
file_replace (const char *path, const void *contents, gssize length, GError **error)
{
  g_autoptr (Replacement) file = replacement_new (path, error);

  return file != NULL && write_all (file, contents, length < 0 ? strlen (contents) : (size_t) length, error)
         && replacement_finish (file, error);
}
