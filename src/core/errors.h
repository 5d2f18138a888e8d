#pragma once

#include <glib.h>

#define CHALKNET_ERROR (chalknet_error_quark ())

/* A message is a whole, translated sentence that says where, what and what next. */
typedef enum
{
  CHALKNET_ERROR_DATA,     /* a data, model, lesson or demonstration file is bad or past a limit */
  CHALKNET_ERROR_FILE,     /* a file cannot be read or written */
  CHALKNET_ERROR_USAGE,    /* an option is unknown or out of range */
  CHALKNET_ERROR_DIVERGED, /* the weights are not finite, so there is nothing to save */
  CHALKNET_ERROR_CANCELLED,
} ChalknetError;

GQuark chalknet_error_quark (void);

/* Sets @error and returns FALSE, so that a refusal is one statement. */
gboolean fail (GError **error, ChalknetError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
