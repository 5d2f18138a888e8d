/* One column of the import view: its name, role, type, histogram and first cells. Its signal "role-chosen" has the
 * column's index and the Role, both guint. */
#pragma once

#include "dataset/prepare/roles.h"

#include <adwaita.h>

/* Stands for a Role in that signal: the column joins the targets, and does not replace them. */
#define ANOTHER_TARGET (ROLE_IGNORED + 1)

#define CHALKNET_TYPE_IMPORT_COLUMN (import_column_get_type ())
G_DECLARE_FINAL_TYPE (ImportColumn, import_column, CHALKNET, IMPORT_COLUMN, GtkBox)

void import_column_show (ImportColumn *self, const Roles *roles, size_t index);
