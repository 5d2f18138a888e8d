/* The zip archive that a workbook is. libgsf unpacks it; this adds the checksums, and names in any letter case. */
#pragma once

#include "dataset/formats/row-source.h"

typedef struct Archive Archive;

typedef struct
{
  char *path; /* as the archive spells it */
  guint32 checksum;
} ArchiveEntry;

/* NULL when @input is no whole archive. */
Archive *archive_new (GsfInput *input);
void archive_free (Archive *self);

/* @path has slashes, and may be NULL. NULL when there is no such member. */
const ArchiveEntry *archive_find (const Archive *self, const char *path);

/* NULL when @entry is, or when it cannot be unpacked. */
GsfInput *archive_open (const Archive *self, const ArchiveEntry *entry);

/* The path that @reference, a URI, names in the member at @base. NULL when it names none. */
char *archive_resolve (const char *base, const char *reference);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_free)
