/* How one kind of network is saved, read and exported. The pipeline's part is done by the callers. */
#pragma once

#include "learn/algorithm.h"
#include "model/cell-writer.h"
#include "model/code-writer.h"
#include "model/formula-writer.h"
#include "model/json.h"

struct NetworkFormat
{
  const char *name; /* the model file's field "network" */

  /* Adds "layers", and whatever else it needs, to the model's object. */
  void (*write) (const Network *network, cJSON *model);

  /* The reverse. Only the sizes of @shape are set, from the pipeline, and the network must have the same. Check every
   * size against the file before allocating for it. Returns NULL exactly when @reader has failed. */
  Network *(*read) (JsonReader *reader, const cJSON *model, const Network *shape);

  /* The equations from the inputs to the outputs, and the rule that picks the class. */
  void (*formula) (const Network *network, FormulaWriter *formula);

  /* The tables and the function that code-writer.h describes. */
  void (*code) (const Network *network, CodeWriter *code);

  gboolean may_abstain; /* it can answer CLASS_SPURIOUS or CLASS_TIE */

  /* Its columns in a workbook. NULL if cell formulas cannot compute it. */
  void (*cells) (const Network *network, CellWriter *cells);
};

/* The field "layers" of a network that has them. Without a @shape, the file gives the sizes and need not name
 * activations. Reading gives NULL exactly when @reader has failed. */
void layers_write (const Network *network, cJSON *model);
Network *layers_read (JsonReader *reader, const cJSON *object, const NetworkType *type, const Network *shape);
