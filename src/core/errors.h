#pragma once

#include "core/remedy.h"

#define CHALKNET_ERROR (chalknet_error_quark ())

/* A message is a whole, translated sentence that says where, what and what next. It names no option and no control:
 * the error carries its remedies apart, and each front end words them. */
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

/* These add to the error just set, and return FALSE too: `return fail (…) || error_point_at (error, "lags");`
 * The first names a Parameter for the user to choose. The second suggests values, and takes over @remedy. */
gboolean error_point_at (GError **error, const char *parameter);
gboolean error_offer (GError **error, Remedy *remedy);

/* What was added, by @index from 0; NULL past the last, and for a NULL @error. */
const char *error_parameter (const GError *error, size_t index);
Remedy *error_remedy (const GError *error, size_t index);

/* The message as the command line words it: "Choose another target (--target)." */
char *error_with_options (const GError *error);
