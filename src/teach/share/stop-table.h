#pragma once

#include "render/scene/view.h"

/* The open table of a Focus as rows of texts (GStrv), the headings first. A NULL @table has no rows.
 * @snapshot comes from stop_take_snapshot(). */
GPtrArray *stop_table_new (const char *table, const Snapshot *snapshot, const View *view);
