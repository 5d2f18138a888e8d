#include "app/run/shelf.h"

#include "core/errors.h"
#include "core/system.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>

#define LOCK_FILE "lock"
#define ENDED_FILE "ended"

/* A shelf without an index may be one that another program has made and is about to lock. */
#define GRACE G_TIME_SPAN_HOUR

struct Shelf
{
  char *folder;
  int lock;
  gint64 written_at; /* when it was found */
};

static char *
get_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "chalknet", "windows", NULL);
}

char *
shelf_get_path (const Shelf *self, const char *name)
{
  return g_build_filename (self->folder, name, NULL);
}

void
shelf_free (Shelf *self)
{
  if (self == NULL)
    return;
  if (self->lock >= 0)
    g_close (self->lock, NULL);
  g_free (self->folder);
  g_free (self);
}

/* NULL if it is held. */
static Shelf *
take (const char *folder)
{
  Shelf *self = g_new0 (Shelf, 1);

  self->folder = g_strdup (folder);

  g_autofree char *path = shelf_get_path (self, LOCK_FILE);
  self->lock = g_open (path, O_RDWR | O_CREAT, 0600);
  if (self->lock < 0 || !system_try_lock (self->lock))
    g_clear_pointer (&self, shelf_free);
  return self;
}

Shelf *
shelf_new (GError **error)
{
  g_autofree char *root = get_root (), *folder = g_build_filename (root, "XXXXXX", NULL);
  Shelf *self = g_mkdir_with_parents (root, 0700) == 0 && g_mkdtemp (folder) != NULL ? take (folder) : NULL;

  if (self == NULL)
    fail (error, CHALKNET_ERROR_FILE, "%s: %s.", root, g_strerror (errno));
  return self;
}

static void
delete_all_but (Shelf *self, const char *const *own, const char *const *names)
{
  g_autoptr (GDir) files = g_dir_open (self->folder, 0, NULL);

  for (const char *name; files != NULL && (name = g_dir_read_name (files)) != NULL;)
    if (!g_strv_contains (own, name) && !g_strv_contains (names, name))
      {
        g_autofree char *path = shelf_get_path (self, name);

        g_remove (path);
      }
}

void
shelf_tidy (Shelf *self, const char *const *names)
{
  delete_all_but (self, (const char *[]){ LOCK_FILE, SHELF_INDEX, NULL }, names);
}

void
shelf_delete (Shelf *self)
{
  g_autofree char *folder = g_strdup (self->folder), *lock = shelf_get_path (self, LOCK_FILE);

  delete_all_but (self, (const char *[]){ LOCK_FILE, NULL }, (const char *[]){ NULL });
  shelf_free (self);
  g_remove (lock);
  g_rmdir (folder);
}

gboolean
shelf_is_ended (const Shelf *self)
{
  g_autofree char *path = shelf_get_path (self, ENDED_FILE);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

void
shelf_end (Shelf *self)
{
  g_autofree char *path = shelf_get_path (self, ENDED_FILE);

  g_file_set_contents_full (path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

/* In microseconds; 0 if there is no such file. */
static gint64
time_of_writing (const char *folder, const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (GFileInfo) info = g_file_query_info (file, "time::*", 0, NULL, NULL);

  return info == NULL
             ? 0
             : (gint64) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED) * G_USEC_PER_SEC
                   + g_file_info_get_attribute_uint32 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC);
}

static int
newer_first (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(Shelf *const *) a)->written_at, second = (*(Shelf *const *) b)->written_at;

  return (first < second) - (first > second);
}

GPtrArray *
shelves_take_left (void)
{
  GPtrArray *left = g_ptr_array_new_with_free_func ((GDestroyNotify) shelf_free);
  g_autofree char *root = get_root ();
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);

  for (const char *name; folders != NULL && (name = g_dir_read_name (folders)) != NULL;)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      gint64 written_at = time_of_writing (folder, SHELF_INDEX);
      Shelf *shelf =
          written_at > 0 || time_of_writing (folder, ".") < g_get_real_time () - GRACE ? take (folder) : NULL;

      if (shelf != NULL && written_at == 0)
        shelf_delete (shelf);
      else if (shelf != NULL)
        {
          shelf->written_at = written_at;
          g_ptr_array_add (left, shelf);
        }
    }
  g_ptr_array_sort (left, newer_first);
  for (guint i = left->len; i-- > 1;)
    if (shelf_is_ended (left->pdata[i]))
      shelf_delete (g_ptr_array_steal_index (left, i));
  return left;
}
