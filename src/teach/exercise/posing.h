/* How a Recipe's `pose` describes its Problem. It begins a step, gives what is given, and asks each question with the
 * engine's value, a formula over earlier terms, and the slips. Terms are known by the numbers that these functions
 * return. Texts are copied or constant, and translated already. adaline-exercise.c is the shortest example.
 *
 * The picture follows from the places. A term stands in the network by its Quantity: layer −1 holds the inputs, a
 * weight has a wire from its input, a new weight stands after the old one, and anything else is a line in its neuron.
 * A step that puts terms in rows and columns has a table instead. */
#pragma once

#include "teach/exercise/problem.h"

/* Formats a text that lives as long as the problem. */
const char *pose_printf (Problem *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* @formula, which may be NULL, then @joint and more. */
const char *pose_join (Problem *self, const char *formula, const char *joint, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

void pose_step (Problem *self, const char *title, const char *task);

/* A number that the picture's title states, such as the rate. */
int pose_constant (Problem *self, const char *name, double value);

/* A given, which has no place yet. */
int pose_given (Problem *self, Quantity quantity);

/* Fill in the quantity, group, formula and hint, and whatever else applies. The title and the id, which needs to be
 * unique only within the step, follow from the quantity's name if they are NULL. */
int pose_question (Problem *self, const Term *question);

/* The formula of a choice whose option i is chosen where @conditions[i] comes to 1. */
const char *pose_choice (Problem *self, const char *const *conditions, size_t count);

/* The same for the one of @terms that is the largest (@sign is ">") or the smallest ("<"). */
const char *pose_extreme (Problem *self, const int *terms, size_t count, const char *sign);

/* Slips of the latest question: with another formula, or with each of some terms changed into @pattern, in which #
 * stands for the term. */
void pose_slip (Problem *self, const Slip *slip, const char *formula);
void pose_swap (Problem *self, const Slip *slip, int term, const char *pattern);
void pose_swap_all (Problem *self, const Slip *slip, const int *terms, size_t count, const char *pattern);

/* Places in the present step. The first three return @term. */
int pose_in_network (Problem *self, int term);
int pose_in_network_as (Problem *self, int term, QuantityKind kind);
int pose_in_table (Problem *self, int term, size_t row, size_t column);
void pose_heading (Problem *self, const char *text, size_t row, size_t column);

/* The term at this place of @step's network; NO_TERM if there is none. */
int problem_find (const Problem *self, guint step, const Quantity *place);

/* Slips that several algorithms share. */
extern const Slip slip_no_bias, slip_no_rate, slip_no_input, slip_wrong_sign, slip_only_change, slip_zero_for_minus,
    slip_stale_weights, slip_net_for_output;
