/* Which elements and attributes a lesson file may have, and where. */
#pragma once

#include "teach/element.h"

/* Checks the whole tree, but for the options of <run> and <compare>, which depend on the algorithm. */
gboolean lesson_check_grammar (const Element *root, const char *file_name, GError **error);
