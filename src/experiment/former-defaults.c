#include "experiment/former-defaults.h"

#define MARK "defaults"

typedef struct
{
  size_t version; /* the last one that had this default */
  const char *name, *value;
  const char *algorithm; /* NULL for any */
  const char *source;    /* a pattern for the built-in sets that suggested it; NULL for the general default */
} FormerDefault;

/* Whoever changes a default adds a row with the value that restores the old one. Older versions come first. */
static const FormerDefault former_defaults[] = {
  { 1, "split-seed", "seed" },
  { 1, "missing", "none" },
  { 1, "notation", "strict" },
  { 1, "hidden-cells", "read" },
  { 1, "lags", "0" },
  { 1, "level", "keep" },
  { 1, "calendar", "off" },
  { 1, "stop-rule", "quick", .algorithm = "adaline" },
  { 1, "stop-rule", "quick", .algorithm = "backprop" },
  { 1, "roles", "position" },
  { 1, "reuse-inputs", "on", "gmdh", "builtin:spirals" },
  { 1, "reuse-inputs", "auto", "gmdh", "builtin:*" },
};

void
former_defaults_choose (Settings *given, size_t version)
{
  if (version < DEFAULTS_VERSION)
    settings_suggest_number (given, MARK, (double) version);
}

static gboolean
concerns_source (const FormerDefault *row, const char *source)
{
  return row->source != NULL && source != NULL ? g_pattern_match_simple (row->source, source) : row->source == source;
}

void
former_defaults_suggest_for_source (Settings *settings, const char *source)
{
  double version = settings_get_number (settings, MARK, DEFAULTS_VERSION);

  for (const FormerDefault *row = former_defaults; row < former_defaults + G_N_ELEMENTS (former_defaults); row++)
    if (version <= (double) row->version && concerns_source (row, source)
        && (row->algorithm == NULL || settings_is (settings, "algorithm", row->algorithm)))
      settings_suggest (settings, row->name, row->value);
}

void
former_defaults_suggest (Settings *settings)
{
  former_defaults_suggest_for_source (settings, NULL);
}
