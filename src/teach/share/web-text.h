/* The panels that are made of words, as HTML. */
#pragma once

#include "explain/explanation.h"
#include "render/scene/view.h"

void html_append_formula (GString *html, const Formula *formula);

/* @code has CodeLines. */
void html_append_code (GString *html, const GArray *code);

/* These two are whole panels, or nothing: a Focus's table, and why a finished run stopped. */
void html_append_table (GString *html, const char *table, const Snapshot *snapshot, const View *view);
void html_append_outcome (GString *html, const Snapshot *snapshot);
