#include "dataset/formats/archive.h"

/* The sizes of the fixed parts of a zip file's records, and where their fields lie. */
enum
{
  END_BYTES = 22,
  END_DIRECTORY = 16,
  LOCATOR_BYTES = 20,
  LOCATOR_WIDE_END = 8,
  WIDE_END_BYTES = 56,
  WIDE_END_DIRECTORY = 48,
  ENTRY_BYTES = 46,
  ENTRY_CHECKSUM = 16,
  ENTRY_NAME_LENGTH = 28,
  ENTRY_EXTRA_LENGTH = 30,
  ENTRY_COMMENT_LENGTH = 32,
  ENTRY_MEMBER = 42,
  MEMBER_BYTES = 30,
};

/* A field of four bytes holds this when its value is in a wider one. */
#define SEE_WIDE_FIELD G_MAXUINT32

struct Archive
{
  GsfInfile *zip;
  GHashTable *entries; /* a path in lower case → its ArchiveEntry */
};

/* The bytes live until the next read. */
static const guint8 *
read_at (GsfInput *input, gsf_off_t offset, size_t size)
{
  return offset < 0 || gsf_input_seek (input, offset, G_SEEK_SET) ? NULL : gsf_input_read (input, size, NULL);
}

static gsf_off_t
find_wide_directory (GsfInput *input, gsf_off_t end)
{
  const guint8 *locator = read_at (input, end - LOCATOR_BYTES, LOCATOR_BYTES);
  const guint8 *wide_end =
      locator != NULL ? read_at (input, GSF_LE_GET_GINT64 (locator + LOCATOR_WIDE_END), WIDE_END_BYTES) : NULL;

  return wide_end != NULL ? GSF_LE_GET_GINT64 (wide_end + WIDE_END_DIRECTORY) : -1;
}

/* The last record says where the list of members is. Only a comment may follow it. */
static gsf_off_t
find_directory (GsfInput *input)
{
  gsf_off_t size = MIN (gsf_input_size (input), END_BYTES + G_MAXUINT16), start = gsf_input_size (input) - size;
  const guint8 *tail = read_at (input, start, size);

  for (gsf_off_t end = size - END_BYTES; tail != NULL && end >= 0; end--)
    if (memcmp (tail + end, "PK\5\6", 4) == 0)
      {
        guint32 offset = GSF_LE_GET_GUINT32 (tail + end + END_DIRECTORY);

        return offset != SEE_WIDE_FIELD ? offset : find_wide_directory (input, start + end);
      }
  return -1;
}

static void
entry_free (gpointer entry)
{
  g_free (((ArchiveEntry *) entry)->path);
  g_free (entry);
}

static char *
key_of (const char *path)
{
  return g_strdelimit (g_ascii_strdown (path, -1), "\\", '/');
}

/* No checksum covers a name, but it is stored twice. */
static gboolean
is_name_intact (GsfInput *input, guint32 member, const char *path)
{
  if (member == SEE_WIDE_FIELD)
    return TRUE;

  const guint8 *copy = read_at (input, (gsf_off_t) member + MEMBER_BYTES, strlen (path));
  return copy != NULL && memcmp (copy, path, strlen (path)) == 0;
}

static gboolean
list_entries (Archive *self, GsfInput *input)
{
  const guint8 *record;

  for (gsf_off_t offset = find_directory (input);
       (record = read_at (input, offset, ENTRY_BYTES)) != NULL && memcmp (record, "PK\1\2", 4) == 0;)
    {
      guint32 checksum = GSF_LE_GET_GUINT32 (record + ENTRY_CHECKSUM);
      guint32 member = GSF_LE_GET_GUINT32 (record + ENTRY_MEMBER);
      size_t length = GSF_LE_GET_GUINT16 (record + ENTRY_NAME_LENGTH);

      offset += ENTRY_BYTES + length + GSF_LE_GET_GUINT16 (record + ENTRY_EXTRA_LENGTH)
                + GSF_LE_GET_GUINT16 (record + ENTRY_COMMENT_LENGTH);

      const char *name = length > 0 ? (const char *) gsf_input_read (input, length, NULL) : NULL;
      if (name == NULL)
        return FALSE;

      ArchiveEntry entry = { g_strndup (name, length), checksum };
      g_hash_table_insert (self->entries, key_of (entry.path), g_memdup2 (&entry, sizeof entry));
      if (!is_name_intact (input, member, entry.path))
        return FALSE;
    }
  return TRUE;
}

Archive *
archive_new (GsfInput *input)
{
  g_autoptr (Archive) self = g_new0 (Archive, 1);

  self->entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, entry_free);
  self->zip = gsf_infile_zip_new (input, NULL);
  return self->zip != NULL && list_entries (self, input) ? g_steal_pointer (&self) : NULL;
}

void
archive_free (Archive *self)
{
  g_clear_object (&self->zip);
  g_hash_table_unref (self->entries);
  g_free (self);
}

const ArchiveEntry *
archive_find (const Archive *self, const char *path)
{
  g_autofree char *key = path != NULL ? key_of (path) : NULL;

  return key != NULL ? g_hash_table_lookup (self->entries, key) : NULL;
}

GsfInput *
archive_open (const Archive *self, const ArchiveEntry *entry)
{
  g_auto (GStrv) names = g_strsplit (entry != NULL ? entry->path : "", "/", -1);

  return names[0] != NULL ? gsf_infile_child_by_aname (self->zip, (const char **) names) : NULL;
}

char *
archive_resolve (const char *base, const char *reference)
{
  g_autofree char *base_path = g_strconcat ("/", base, NULL);
  g_autofree char *slashed = g_strdelimit (g_strdup (reference), "\\", '/');
  g_autoptr (GUri) start = g_uri_build (G_URI_FLAGS_NONE, "zip", NULL, "archive", -1, base_path, NULL, NULL);
  g_autoptr (GUri) uri = g_uri_parse_relative (start, slashed, G_URI_FLAGS_PARSE_RELAXED, NULL);

  return uri != NULL && g_uri_get_path (uri)[0] == '/' ? g_strdup (g_uri_get_path (uri) + 1) : NULL;
}
