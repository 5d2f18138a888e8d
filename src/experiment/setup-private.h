/* The stages in which a Setup is made. */
#pragma once

#include "experiment/setup.h"

/* A Setup without data yet. Bad options are refused here, before any file is read. */
Setup *setup_begin (const char *source, const Settings *given, GError **error);

/* The seed that chooses the test rows. */
double split_seed_of (const Settings *settings);

/* One of these follows once it has a Dataset. @first may be NULL. */
gboolean setup_prepare (Setup *self, Network *first, GError **error);
gboolean setup_prepare_for_model (Setup *self, Model *model, GError **error);
