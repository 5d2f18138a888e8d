/* What a step of tracing does to each neuron, for the network and the succession matrix alike.
 * Neurons are numbered through the inputs, the layer between, and the outputs. */
#pragma once

#include "algorithms/memory/show/memory-parts.h"
#include "algorithms/memory/tracing/tracing.h"

typedef enum
{
  TRACE_MARK_FREE, /* not traced yet */
  TRACE_MARK_IDLE,
  TRACE_MARK_STRUCK,
  TRACE_MARK_ACTIVE, /* excited, or chosen for the reference */
} TraceMark;

typedef struct
{
  size_t from, to;
  gboolean is_active; /* on the reference's route, or carrying the cue's signal */
  gboolean is_new;
} TracedLink;

typedef struct
{
  MemoryMoment moment;
  size_t first_between, first_output, count;
  TraceMark *marks;
  double *signals; /* NaN where there is none */
  GArray *links;   /* TracedLink */
} TracingMarks;

TracingMarks tracing_marks_read (const SceneBuilder *builder);
void tracing_marks_clear (TracingMarks *self);
const char *tracing_marks_name (const TracingMarks *self, SceneBuilder *builder, size_t neuron);

/* The room for the names of the neurons from @first up to @end, at most @limit. Of a crowd it measures a sample. */
double tracing_marks_widest (const TracingMarks *self, SceneBuilder *builder, size_t first, size_t end, double size,
                             double limit);

/* In succession-matrix.c: a row for each neuron that links can reach, and a column for each that they can leave. */
void succession_matrix_add (SceneBuilder *builder, const TracingMarks *marks, Box area);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TracingMarks, tracing_marks_clear)
