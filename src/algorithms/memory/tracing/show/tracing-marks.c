#include "algorithms/memory/tracing/show/tracing-marks.h"

#include "algorithms/memory/show/memory-explainers.h"

#include <math.h>

static void
mark_storing (TracingMarks *self, const MemoryMoment *moment)
{
  const Routes *routes = traced_routes (moment->network);
  const gint8 *cells = patterns_row (moment->network->patterns, moment->pattern);

  for (size_t input = 0; input < self->first_between; input++)
    self->marks[input] = cells[input] > 0 ? TRACE_MARK_ACTIVE : TRACE_MARK_STRUCK;
  for (size_t neuron = 0; neuron < tracing_n_traced (moment); neuron++)
    for (size_t i = 0; i < routes->neurons[neuron].n_inputs; i++)
      if (cells[routes->neurons[neuron].inputs[i]] < 0)
        self->marks[self->first_between + neuron] = TRACE_MARK_STRUCK;
  for (size_t i = 0; i < tracing_n_chosen (moment); i++)
    self->marks[self->first_between + routes->routes[moment->pattern].neurons[i]] = TRACE_MARK_ACTIVE;
  self->marks[self->first_output + moment->pattern] = TRACE_MARK_ACTIVE;
}

static void
mark_recall (TracingMarks *self, const SceneBuilder *builder)
{
  const MemoryMoment *moment = &self->moment;

  for (size_t input = 0; input < self->first_between; input++)
    self->signals[input] = moment->cue[input] > 0;
  for (size_t neuron = 0; moment->phase != MEMORY_CUE && neuron < traced_n_neurons (moment->network); neuron++)
    self->signals[self->first_between + neuron] = traced_sums (moment->network, moment->recall)[neuron];
  for (size_t neuron = 0; neuron < self->first_output; neuron++)
    if (self->signals[neuron] > 0)
      self->marks[neuron] = TRACE_MARK_ACTIVE;

  for (size_t pattern = 0; pattern < moment->recall->n_scored; pattern++)
    {
      self->signals[self->first_output + pattern] = recall_scores (moment->recall, moment->network)[pattern];
      if (memory_pattern_wins (builder, moment, pattern))
        self->marks[self->first_output + pattern] = TRACE_MARK_ACTIVE;
    }
}

static void
add_link (TracingMarks *self, size_t from, size_t to, gboolean is_new)
{
  gboolean arrives = self->moment.recall != NULL && self->moment.phase != MEMORY_ANSWER
                         ? !isnan (self->signals[to])
                         : self->marks[to] == TRACE_MARK_ACTIVE;
  TracedLink link = { from, to, arrives && self->marks[from] == TRACE_MARK_ACTIVE, is_new };

  g_array_append_val (self->links, link);
}

static void
list_links (TracingMarks *self, const MemoryMoment *moment)
{
  const Routes *routes = traced_routes (moment->network);
  size_t n_traced = tracing_n_traced (moment);

  for (size_t neuron = 0; neuron < n_traced; neuron++)
    for (size_t i = 0; i < routes->neurons[neuron].n_inputs; i++)
      add_link (self, routes->neurons[neuron].inputs[i], self->first_between + neuron,
                moment->phase == TRACING_CLAIM && neuron + 1 == n_traced);
  for (size_t pattern = 0; pattern < moment->network->n_stored; pattern++)
    for (size_t i = 0; i < routes->routes[pattern].n_neurons; i++)
      add_link (self, self->first_between + routes->routes[pattern].neurons[i], self->first_output + pattern,
                (gssize) pattern == moment->pattern);
}

TracingMarks
tracing_marks_read (const SceneBuilder *builder)
{
  TracingMarks self = { .moment = memory_moment (builder->snapshot->now) };
  const MemoryNetwork *network = self.moment.network;

  self.first_between = network->base.n_inputs;
  self.first_output = self.first_between + MAX (traced_routes (network)->n_neurons, 1);
  self.count = self.first_output + network->patterns->n_patterns;
  self.marks = g_new0 (TraceMark, self.count);
  self.signals = g_new (double, self.count);
  self.links = g_array_new (FALSE, FALSE, sizeof (TracedLink));

  for (size_t neuron = 0; neuron < self.count; neuron++)
    {
      size_t end = neuron < self.first_output ? self.first_between + tracing_n_traced (&self.moment)
                                              : self.first_output + network->n_stored;

      self.marks[neuron] = neuron < end ? TRACE_MARK_IDLE : TRACE_MARK_FREE;
      self.signals[neuron] = NAN;
    }
  if (self.moment.recall != NULL)
    mark_recall (&self, builder);
  else if (self.moment.pattern >= 0)
    mark_storing (&self, &self.moment);
  list_links (&self, &self.moment);
  return self;
}

void
tracing_marks_clear (TracingMarks *self)
{
  g_free (self->marks);
  g_free (self->signals);
  g_array_unref (self->links);
}

const char *
tracing_marks_name (const TracingMarks *self, SceneBuilder *builder, size_t neuron)
{
  if (neuron < self->first_between)
    return builder->pipeline->features[neuron].name;
  if (neuron >= self->first_output)
    return memory_pattern_name (builder->snapshot, neuron - self->first_output);
  return scene_printf (builder, "%s", symbol_indexed ("h", neuron - self->first_between + 1).text);
}

double
tracing_marks_widest (const TracingMarks *self, SceneBuilder *builder, size_t first, size_t end, double size,
                      double limit)
{
  double widest = 0;

  for (size_t neuron = first; neuron < end; neuron += 1 + (end - first) / 64)
    widest = MAX (widest, text_width (tracing_marks_name (self, builder, neuron), size, TRUE));
  return MIN (widest, limit);
}
