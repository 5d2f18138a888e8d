/* A model as a workbook of live formulas: type a case's values into a row, and the spreadsheet predicts. */
#pragma once

#include "model/model.h"

#define WORKBOOK_FORMAT "xlsx"

/* Fails with the reason if cell formulas cannot compute its models. */
gboolean algorithm_check_workbook (const Algorithm *algorithm, GError **error);

/* The first rows of @examples are filled in. If it is NULL, there is one typical case. */
gboolean model_save_workbook (Model *model, Table *examples, const char *path, Progress *progress, GError **error);
