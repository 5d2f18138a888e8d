/* Orange's headers, which it writes above tab-separated text, CSV and workbooks alike. */
#pragma once

#include "dataset/sniff/layout.h"

/* The layout of @rows if they begin with a line each of names, types and flags; else NULL. */
Layout *orange_read_header (const GPtrArray *rows);

/* Takes the role and type from names such as "cD#species", and leaves the bare names. */
void orange_read_prefixes (Layout *layout, GPtrArray *notes);
