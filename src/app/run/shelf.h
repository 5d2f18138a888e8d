/* The folder in which one window keeps its work, in case the program ends. It is locked for as long as it is held, so
 * no other window can take it. Use each from one thread at a time. */
#pragma once

#include <glib.h>

#define SHELF_INDEX "window.json"

typedef struct Shelf Shelf;

Shelf *shelf_new (GError **error);

/* The shelves that no window holds and that are worth resuming, newest first: all that were left without being ended,
 * and the last that was ended if none is newer. Older ended ones are deleted. */
GPtrArray *shelves_take_left (void);

/* Lets go of it. The files stay. */
void shelf_free (Shelf *self);

char *shelf_get_path (const Shelf *self, const char *name);

/* Deletes the files but the index and these @names, which end with NULL. */
void shelf_tidy (Shelf *self, const char *const *names);

/* Whether its window was closed on purpose, or its work was declined. */
gboolean shelf_is_ended (const Shelf *self);
void shelf_end (Shelf *self);

/* Also frees it. */
void shelf_delete (Shelf *self);
