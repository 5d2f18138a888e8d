/* An Assessment for people. */
#pragma once

#include "model/assessment.h"

#include <gtk/gtk.h>

/* The first rows' predictions as GStrvs, beside the true values where there are some. The first GStrv has the headings.
 * Safe on any thread. */
GPtrArray *list_first_predictions (const Assessment *self, size_t max_rows);

/* The assessment must have a `confusion`. */
GtkWidget *confusion_grid_new (const Assessment *self);
