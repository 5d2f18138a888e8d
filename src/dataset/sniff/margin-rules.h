/* The rows around a header that are neither names nor data. Each function notes what it skips. */
#pragma once

#include "dataset/sniff/top-rows.h"

/* Starts @top below its titles, details and group names. */
void margin_rules_skip_titles (TopRows *top);

/* The index of the last row of units or descriptions under the header at @top's start; else the header's. */
size_t margin_rules_skip_descriptions (const TopRows *top);
