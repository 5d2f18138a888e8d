#pragma once

#include "dataset/sniff/layout.h"

/* Reads the rows of @source that @layout describes into typed columns. Every format ends here. */
Table *table_build (RowSource *source, Layout *layout, GError **error);
