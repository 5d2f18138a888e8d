/* Named choices, each as the text that the command line would give. One Settings describes a whole run: how to
 * read the data, the columns' roles, the algorithm and its parameters. What is absent is automatic. */
#pragma once

#include "core/parameter.h"

typedef struct Settings Settings;

Settings *settings_new (void);

/* From "name", "value", …, NULL. */
Settings *settings_new_with (const char *name, ...) G_GNUC_NULL_TERMINATED;

/* @self may be NULL here and wherever it is const: it then holds nothing. */
Settings *settings_copy (const Settings *self);
void settings_free (Settings *self);

/* A NULL @value makes the setting automatic again. */
void settings_set (Settings *self, const char *name, const char *value);
void settings_set_number (Settings *self, const char *name, double value);

/* These change only what is absent. */
void settings_suggest (Settings *self, const char *name, const char *value);
void settings_suggest_number (Settings *self, const char *name, double value);
void settings_suggest_all (Settings *self, const Settings *suggestions);
void settings_suggest_fallbacks (Settings *self, ParameterList list);

/* NULL when absent. */
const char *settings_get (const Settings *self, const char *name);
gboolean settings_is (const Settings *self, const char *name, const char *value);

/* @otherwise when absent, or a word such as "auto". */
double settings_get_number (const Settings *self, const char *name, double otherwise);

/* Reads checked PARAMETER_SIZES and returns their count. */
size_t settings_get_sizes (const Settings *self, const char *name, size_t sizes[PARAMETER_MAX_SIZES]);

/* The names, in the order in which they were first set. */
size_t settings_count (const Settings *self);
const char *settings_name_at (const Settings *self, size_t index);

/* Checks each value that @list describes. Other names are left alone. */
gboolean settings_check (const Settings *self, ParameterList list, GError **error);

/* Whether @parameter's `only_when` holds. */
gboolean settings_make_relevant (const Settings *self, const Parameter *parameter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Settings, settings_free)
