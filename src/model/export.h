/* A model as a formula, or as a function that works without Chalknet. */
#pragma once

#include "model/model.h"

typedef struct
{
  const char *name;   /* for --format */
  const char *label;  /* marked with N_() */
  const char *suffix; /* of a file's name, without the dot */
  GString *(*write) (const Model *model);
} ExportFormat;

/* Ends with an empty one. */
extern const ExportFormat export_formats[];

/* Fails with CHALKNET_ERROR_USAGE, naming the formats. @name may be NULL. */
const ExportFormat *export_format_find (const char *name, GError **error);

GString *model_to_c (const Model *model);
GString *model_to_python (const Model *model);
