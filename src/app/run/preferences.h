/* What is remembered from one start to the next. */
#pragma once

#include <gio/gio.h>

/* Keys: "recent-files", "theme", "decimals", "layout". Borrowed. */
GSettings *preferences_get (void);

void preferences_add_recent (const char *path);
