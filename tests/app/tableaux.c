#include "tableaux.h"

const Tableau manual_tableaux[] = {
  { "window", "builtin:circle", "backprop", "set(('hidden','4')) until-epoch(uint32 24) step step" },
  { "gmdh", "builtin:concrete", "gmdh", "grain::epoch step step step grain::phase step-back step-back" },
  { "set-up", "builtin:blobs", "adaline", "setup grain::epoch step step step" },
  { "what-if", "builtin:and", "perceptron", "what-if trace grain::sample step step step step step step" },
  { "compare", "builtin:moons", "adaline",
    "finish pin algorithm::madaline finish pin algorithm::backprop finish compare" },
  { "present", "builtin:xor", "madaline", "theme::dark present grain::sample step grain::phase ask-the-class step" },
  { "study", "builtin:xor", "backprop", "study study-cell(uint32 1)" },
  { "import", "builtin:penguins", "backprop", "review-data" },
  { "drawing", "builtin:moons", "backprop", "edit-data::points finish" },
  { NULL },
};

const Tableau tool_tableaux[] = {
  { "set-up-gmdh", "builtin:sunspots", "gmdh", "setup step" },
  { "contest", "builtin:hidden-law", "gmdh", "step step step step large::plot" },
  { "neuron", "builtin:xor", "backprop", "grain::neuron step plot::neuron large::plot" },
  { "chain-rule", "builtin:xor", "backprop", "step step plot::chain-rule large::plot" },
  { "error-surface", "builtin:xor", "backprop", "finish plot::error-surface large::plot" },
  { "hidden-space", "builtin:xor", "backprop", "finish plot::hidden-space large::plot" },
  { "contributions", "builtin:curve", "backprop", "finish plot::contributions large::plot" },
  { "arrows", "builtin:and", "perceptron", "step step step step large::plot" },
  { "scores", "builtin:penguins", "adaline", "finish plot::scores large::plot" },
  { "residuals", "builtin:concrete", "gmdh", "theme::dark finish plot::scores large::plot" },
  { "roc", "builtin:moons", "adaline", "finish plot::roc large::plot" },
  { "wired-units", "builtin:four-cells", "hopfield", "step step step" },
  { "try-series", "builtin:sunspots", "gmdh", "finish try" },
  { "set-up-digits", "builtin:digits", "backprop", "set(('epochs','1')) finish setup open::missing.chalknet" },
  { "long-names", "builtin:moons", "backprop",
    "set(('hidden','8,4')) set(('rate','0.25')) set(('activation','tanh')) finish pin setup compare" },
  { "try", "builtin:penguins", "perceptron", "finish try compare" },
  { "cue", "builtin:letters", "hopfield", "finish what-if" },
  { "tracing", "builtin:references", "tracing", "step trace" },
  { "contrast", "builtin:xor", "backprop", "theme::contrast finish what-if" },
  { "before-after", "builtin:xor", "madaline", "what-if step step step step" },
  { "one-error", "builtin:or", "adaline", "finish compare" },
  { "one-rate", "builtin:curve", "backprop", "setup finish" },
  { "stuck", "builtin:xor", "backprop",
    "set(('hidden','2')) set(('rate','1.5')) set(('momentum','0.9')) set(('seed','4')) finish" },
  { "asked", "builtin:xor", "backprop", "ask-the-class step" },
  { "presenting", "builtin:xor", "backprop", "present step step" },
  { "large-plot", "builtin:xor", "madaline", "present step step step step large::plot next-handle(1)" },
  { "large-formula", "builtin:xor", "backprop", "step step large::formula" },
  { "challenge", "builtin:and", "perceptron", "lesson::builtin:14-challenges lesson-turn(1)" },
  { "set-homework", "builtin:xor", "backprop", "assign-dialog" },
  { "open-homework", "builtin:or", "adaline", "assign::MODEL.assignment open::MODEL.assignment" },
  { "marks", "builtin:or", "adaline",
    "assign::MODEL.assignment export-model::FOLDER/model.json mark(('MODEL.assignment','FOLDER'))" },
  { "lesson", "builtin:and", "perceptron", "lesson::builtin:01-perceptron lesson-turn(2)" },
  { "lecture", "builtin:xor", "perceptron",
    "finish add-moment algorithm::madaline step add-moment step step page-run-on step" },
  { "challenge-copy", "builtin:and", "perceptron", "lesson::builtin:14-challenges lesson-edit" },
  { "lecture-copy", "builtin:xor", "madaline", "lesson::builtin:04-madaline lesson-turn(2) lesson-edit" },
  { "model", "builtin:iris", "gmdh", "finish export-model::MODEL open::MODEL" },
  { "predictions", "builtin:iris", "adaline", "finish apply-model::builtin:iris" },
  { "forecast", "builtin:sunspots", "gmdh", "finish apply-model::builtin:sunspots" },
  { "trend", "builtin:sunspots", "backprop", "set(('level','remove')) setup finish" },
  { "code", "builtin:iris", "gmdh", "finish export-code-dialog::formula" },
  { "first-weights", "builtin:xor", "backprop", "first-weights" },
  { "picture", "builtin:xor", "backprop", "export-picture::all" },
  { "practice", "builtin:xor", "backprop",
    "practice practice-show practice-continue practice-answer::0.1 practice-hint" },
  { "practice-madaline", "builtin:xor", "madaline", "theme::dark practice" },
  { "practice-gmdh", "builtin:concrete", "gmdh", "practice practice-hint" },
  { "practice-tracing", "builtin:references", "tracing", "practice practice-choose(uint32 1)" },
  { "share", "builtin:xor", "backprop", "share-dialog" },
  { "spotlight", "builtin:and", "perceptron", "lesson::builtin:01-perceptron present click(1) spotlight" },
  { "study-empty", "builtin:iris", "backprop", "study" },
  { "study-algorithms", "builtin:iris", "adaline",
    "theme::dark study-plan::algorithm=perceptron;adaline;gmdh\tfolds=5" },
  { "study-pair", "builtin:xor", "backprop",
    "study-plan::hidden=2;4 study-open(uint32 0) study-beside study-open(uint32 1) step step" },
  { "formula-dialog", "builtin:xor", "backprop", "formula-dialog" },
  { "formula-fit", "formula:sin(3*x)*exp(-x)", "backprop", "finish" },
  { "worksheet", "builtin:and", "perceptron", "worksheet-dialog" },
  { "shortcuts", "builtin:xor", "backprop", "shortcuts" },
  { NULL },
};

Run *
tableau_open (const Tableau *self)
{
  Run *run = harness_open (self->source, "algorithm", self->algorithm, NULL);
  g_auto (GStrv) actions = g_regex_split_simple ("(?<!uint32) ", self->actions, 0, 0);
  g_autofree char *model = harness_path ("model.json"), *folder = harness_path ("hand-ins");

  g_mkdir_with_parents (folder, 0700);
  harness_do (run, "theme::light");
  for (char **action = actions; *action != NULL; action++)
    {
      g_autoptr (GString) text = g_string_new (*action);

      g_string_replace (text, "MODEL", model, 0);
      g_string_replace (text, "FOLDER", folder, 0);
      harness_do (run, "%s", text->str);
    }
  return run;
}
