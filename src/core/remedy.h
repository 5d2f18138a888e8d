/* A change of settings that mends a refusal or undoes a decision. The window shows it as a button, and the command
 * line as options. Shared (shared.h) and immutable. */
#pragma once

#include "core/settings.h"
#include "core/shared.h"

typedef struct
{
  char *label;       /* translated, in the imperative, without a full stop: "Treat as missing" */
  Settings *changes; /* each value is whole: it replaces the one that was given */
} Remedy;

/* From "name", "value", …, NULL. */
Remedy *remedy_new (const char *label, const char *name, ...) G_GNUC_NULL_TERMINATED;
Remedy *remedy_new_valist (const char *label, const char *name, va_list arguments);

/* What makes @before into @after. A setting that @after lacks gets "", which stands for automatic. */
Remedy *remedy_new_between (const char *label, const Settings *before, const Settings *after);

void remedy_apply (const Remedy *self, Settings *settings);

/* "--target 'Sale price' --lags 0", to be typed into a shell. */
char *remedy_as_options (const Remedy *self);

/* " [Treat as missing: --missing 999]" */
void remedy_append_with_options (const Remedy *self, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Remedy, shared_unref)
