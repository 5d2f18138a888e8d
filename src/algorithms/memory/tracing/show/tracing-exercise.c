#include "algorithms/memory/show/memory-exercise.h"
#include "algorithms/memory/tracing/tracing.h"

/* Every reference has at least two neurons, and the last one reuses some. */
static gboolean
shows_reuse (const Snapshot *end)
{
  const Routes *routes = traced_routes (memory_moment (end->now).network);

  for (size_t i = 0; i < routes->n_routes; i++)
    if (routes->routes[i].n_neurons < 2)
      return FALSE;
  return memory_has_recalled (end) && routes->routes[routes->n_routes - 1].n_reused > 0;
}

static const Slip slip_struck_ones = { "struck-ones", N_ ("Those are the inputs that are 1."),
                                       N_ ("The excited inputs are traced, and the others are struck out.") };
static const Slip slip_partly_excited = { "partly-excited", N_ ("One excited input is not enough to reuse a neuron."),
                                          N_ ("All of its inputs must be 1 in the pattern, and not yet covered.") };
static const Slip slip_traced_twice = { "traced-twice", N_ ("Some of those inputs are covered already."),
                                        N_ ("An input that reaches a reused neuron needs no new link.") };
static const Slip slip_no_cue = { "no-cue", N_ ("That counts the links, whatever the cue."),
                                  N_ ("Only the inputs that are 1 in the cue count.") };
static const Slip slip_zeros_match = { "zeros-match", N_ ("That also counts the cells that are 0 in both."),
                                       N_ ("Inputs that were struck out have no link to this output.") };

#define N_PATTERNS 3

/* The last pattern is the student's to trace. The neurons of those before it are given. */
typedef struct
{
  Problem *problem;
  const MemoryNetwork *network;
  const Routes *routes;
  size_t n_cells, last, n_given;
  const char *inputs[MAX_OPTIONS], *neurons[MAX_OPTIONS];
  PosedCells patterns[N_PATTERNS];
  int reused, rest; /* terms */
} Tracing;

/* A bit for each input. */
static guint
links_of (const Tracing *self, size_t neuron)
{
  guint links = 0;

  for (size_t i = 0; i < self->routes->neurons[neuron].n_inputs; i++)
    links |= 1U << self->routes->neurons[neuron].inputs[i];
  return links;
}

static const char *
join_cells (const Tracing *self, const PosedCells *cells, guint links, const char *joint)
{
  const char *formula = NULL;

  for (size_t i = 0; i < self->n_cells; i++)
    if (links >> i & 1)
      formula = pose_join (self->problem, formula, joint, "{%d}", cells->terms[i]);
  return formula ?: "0";
}

/* The patterns from row @top on, and below them each given neuron's links. */
static void
put_network (Tracing *self, size_t top)
{
  pose_cell_headings (self->problem, "x", self->n_cells, 0);
  for (size_t pattern = 0; pattern <= self->last; pattern++)
    self->patterns[pattern] = pose_pattern (self->problem, self->network, pattern, top + pattern);
  for (size_t neuron = 0, row = top + self->last + 2; neuron < self->n_given; neuron++, row++)
    {
      pose_heading (self->problem, self->neurons[neuron], row, 0);
      for (size_t i = 0; i < self->n_cells; i++)
        pose_heading (self->problem, links_of (self, neuron) >> i & 1 ? "●" : "·", row, i + 1);
    }
}

static int
ask_several (const Tracing *self, Term question, guint key, const char **options, const char **conditions, size_t count)
{
  question.quantity = (Quantity){ QUANTITY_CHOICE, .value = key };
  question.group = _ ("Tracing");
  question.formula = pose_choice (self->problem, conditions, count);
  question.n_options = count;
  question.options = options;
  question.takes_several = TRUE;
  return pose_question (self->problem, &question);
}

static void
ask_struck (const Tracing *self, const char **are_on)
{
  const char *are_off[MAX_OPTIONS];
  guint key = 0;

  for (size_t i = 0; i < self->n_cells; i++)
    {
      are_off[i] = pose_printf (self->problem, "1 − %s", are_on[i]);
      key |= (guint) (patterns_row (self->network->patterns, self->last)[i] <= 0) << i;
    }
  ask_several (self,
               (Term){ .id = "struck",
                       .title = _ ("Struck out"),
                       .rule = _ ("Which inputs are struck out?"),
                       .hint = _ ("Strike out the inputs that are 0 in the pattern.") },
               key, (const char **) self->inputs, are_off, self->n_cells);
  pose_slip (self->problem, &slip_struck_ones, pose_choice (self->problem, are_on, self->n_cells));
}

static void
ask_reused (Tracing *self)
{
  const Route *route = &self->routes->routes[self->last];
  const PosedCells *cells = &self->patterns[self->last];
  const char *fits[MAX_OPTIONS], *touches[MAX_OPTIONS];
  guint key = 0;

  for (size_t i = 0; i < route->n_reused; i++)
    key |= 1U << route->neurons[i];
  for (size_t neuron = 0; neuron < self->n_given; neuron++)
    {
      fits[neuron] = join_cells (self, cells, links_of (self, neuron), " · ");
      touches[neuron] = pose_printf (self->problem, "%s > 0", join_cells (self, cells, links_of (self, neuron), " + "));
      for (size_t earlier = 0; earlier < neuron; earlier++)
        if (links_of (self, earlier) & links_of (self, neuron))
          fits[neuron] = pose_join (self->problem, fits[neuron], " · ", "(1 − %s)", fits[earlier]);
    }
  self->reused =
      ask_several (self,
                   (Term){ .id = "reused",
                           .title = _ ("Reused"),
                           .rule = _ ("Which neurons are reused?"),
                           .hint = _ ("From h₁ on, reuse each neuron whose inputs are all 1 and not yet covered.") },
                   key, self->neurons, fits, self->n_given);
  pose_slip (self->problem, &slip_partly_excited, pose_choice (self->problem, touches, self->n_given));
}

static void
ask_rest (Tracing *self, const char **are_on)
{
  const Route *route = &self->routes->routes[self->last];
  const char *are_open[MAX_OPTIONS];
  guint key = 0;

  for (size_t i = route->n_reused; i < route->n_neurons; i++)
    key |= links_of (self, route->neurons[i]);
  for (size_t i = 0; i < self->n_cells; i++)
    {
      are_open[i] = are_on[i];
      for (size_t neuron = 0; neuron < self->n_given; neuron++)
        if (links_of (self, neuron) >> i & 1)
          are_open[i] = pose_join (self->problem, are_open[i], " · ", "(1 − has({%d}; %zu))", self->reused, neuron);
    }
  self->rest = ask_several (self,
                            (Term){ .id = "claimed",
                                    .title = _ ("Claimed"),
                                    .rule = _ ("Which inputs go to free neurons?"),
                                    .hint = _ ("Those that are 1 in the pattern and reach no reused neuron.") },
                            key, self->inputs, are_open, self->n_cells);
  pose_slip (self->problem, &slip_traced_twice, pose_choice (self->problem, are_on, self->n_cells));
}

static const char *
write_output (const Tracing *self, size_t pattern, const int *sums, const PosedCells *cue)
{
  const Route *route = &self->routes->routes[pattern];
  const char *formula = NULL;

  for (size_t i = 0; i < route->n_neurons && pattern < self->last; i++)
    formula = pose_join (self->problem, formula, " + ", "{%d}", sums[route->neurons[i]]);
  for (size_t i = 0; i < self->n_given && pattern == self->last; i++)
    formula = pose_join (self->problem, formula, " + ", "has({%d}; %zu) · {%d}", self->reused, i, sums[i]);
  for (size_t i = 0; i < self->n_cells && pattern == self->last; i++)
    formula = pose_join (self->problem, formula, " + ", "has({%d}; %zu) · {%d}", self->rest, i, cue->terms[i]);
  return formula ?: "0";
}

static int
ask_output (const Tracing *self, const MemoryMoment *end, size_t pattern, const int *sums, const PosedCells *cue)
{
  Problem *problem = self->problem;
  const char *same = NULL;
  int term = pose_question (
      problem, &(Term){ { QUANTITY_SCORE, 0, (int) pattern, 0, symbol_indexed ("y", pattern + 1),
                          recall_scores (end->recall, self->network)[pattern] },
                        .group = _ ("Outputs"),
                        .formula = write_output (self, pattern, sums, cue),
                        .rule = pattern == self->last ? _ (
                                    "The sum of the reused neurons, and of the cue’s inputs that went to free neurons")
                                                      : NULL,
                        .hint = _ ("An output adds up the neurons that its pattern was traced through.") });

  for (size_t i = 0; i < self->n_cells; i++)
    same = pose_join (problem, same, " + ", "({%d} = {%d})", cue->terms[i], self->patterns[pattern].terms[i]);
  pose_slip (problem, &slip_zeros_match, same);
  pose_slip (problem, &slip_no_cue, join_cells (self, &self->patterns[pattern], G_MAXUINT, " + "));
  return term;
}

static void
ask_recall (Tracing *self, const MemoryMoment *end)
{
  Problem *problem = self->problem;
  const size_t top = 3, column = self->n_cells + 1;
  int sums[MAX_OPTIONS], outputs[N_PATTERNS];

  pose_step (problem, _ ("Recall"), _ ("Send the cue through the links, and find the output that wins."));
  put_network (self, top);
  pose_heading (problem, _ ("Sum"), top - 1, column);

  PosedCells cue = pose_cue (problem, end, "x", 1);
  for (size_t i = 0; i < self->n_given; i++)
    {
      sums[i] = pose_question (problem, &(Term){ { QUANTITY_OUTPUT, 0, (int) i, 0, symbol_plain (self->neurons[i]),
                                                   traced_sums (self->network, end->recall)[i] },
                                                 .group = _ ("Neurons"),
                                                 .formula = join_cells (self, &cue, links_of (self, i), " + "),
                                                 .hint = _ ("Add the cue’s inputs that have a link to this neuron.") });
      pose_swap_all (problem, &slip_no_cue, cue.terms, self->n_cells, "1");
      pose_in_table (problem, sums[i], top + self->last + 2 + i, column);
    }
  for (size_t pattern = 0; pattern <= self->last; pattern++)
    outputs[pattern] = pose_in_table (problem, ask_output (self, end, pattern, sums, &cue), top + pattern, column);
  pose_winner (problem, end, outputs);
}

static void
pose (Problem *problem, const Snapshot *end)
{
  MemoryMoment moment = memory_moment (end->now);
  Tracing self = { problem, moment.network, traced_routes (moment.network), moment.network->base.n_inputs,
                   moment.network->n_stored - 1 };
  const char *are_on[MAX_OPTIONS];

  self.n_given = self.last > 0 ? self.routes->routes[self.last - 1].n_traced : 0;
  if (self.n_given == 0)
    return;
  for (size_t i = 0; i < self.n_given; i++)
    self.neurons[i] = pose_printf (problem, "%s", symbol_indexed ("h", i + 1).text);
  pose_step (problem, _ ("Storing"),
             pose_printf (problem, _ ("The dots are the links that are laid already. Trace pattern %s."),
                          pattern_letter (self.last)));
  put_network (&self, 1);
  for (size_t i = 0; i < self.n_cells; i++)
    {
      self.inputs[i] = pose_printf (problem, "%s", symbol_indexed ("x", i + 1).text);
      are_on[i] = pose_printf (problem, "{%d}", self.patterns[self.last].terms[i]);
    }
  ask_struck (&self, are_on);
  ask_reused (&self);
  ask_rest (&self, are_on);
  ask_recall (&self, &moment);
}

const Recipe tracing_recipe = {
  N_ ("Trace the patterns into the network one by one. Then present the cue. Which output wins?"),
  N_ ("Strike out the inputs that are 0 in the pattern\n"
      "From h₁ on, reuse each neuron whose inputs are all 1 and not yet covered\n"
      "Give the remaining inputs, in order, to free neurons, three at most to each\n"
      "The pattern’s output y is the sum of these neurons, and the largest output wins"),
  WORDS ("cue-noise", "0.2"),
  invent_three_patterns,
  pose,
  .max_rows = 3,
  .max_inputs = 6,
  .max_classes = 3,
  .n_trace_rows = 14,
  .has_cells = TRUE,
  .is_clear = shows_reuse,
  .describe_answer = describe_recall,
  .describe_givens = describe_cue,
};
