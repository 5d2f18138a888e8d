/* Makes the classes weigh equally in training, by repeating the rows of the rarer ones. Every step then stays the
 * textbook's, as it would not with a weight in the rule. */
#pragma once

#include "core/settings.h"
#include "dataset/prepare/samples.h"

extern const Parameter balance_parameter;

/* Whether @settings ask for it, and @train has classes. */
gboolean balance_is_on (const Settings *settings, const Samples *train);

/* Refuses classes so uneven that the repeated rows would be too many. */
gboolean balance_check (const Samples *train, GError **error);

/* How many rows there are once each class among @rows has as many as the commonest. NULL @rows are the first ones. */
size_t balance_count (const Samples *train, const guint32 *rows, size_t n_rows);

/* A list of @length: the classes among @rows take turns, and each goes round its own rows. */
guint32 *balance_rows (const Samples *train, const guint32 *rows, size_t n_rows, size_t length);

/* A balanced copy. Every @select_every-th row of it, unless that is 0, is such a row of @train, and no other is. */
Samples *balance_samples (const Samples *train, size_t select_every);
