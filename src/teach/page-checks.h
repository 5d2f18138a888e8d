/* What a student can have checked on a page of a lesson. Each takes the attributes of its element. */
#pragma once

#include "teach/page.h"

/* Whether @typed is the number of an <answer>, as practice would judge it. */
gboolean answer_is_right (const Settings *answer, const char *typed);

/* The data and the algorithm that @page's goals are set on. */
Settings *goal_describe_run (const Page *page);

/* Whether @setup still has those. */
gboolean goal_suits_run (const Settings *run, const Setup *setup);

/* Fills @is_met for each of @goals (Settings). The scores are measured here if @snapshot lacks them. */
void goals_measure (const GPtrArray *goals, const Snapshot *snapshot, gboolean *is_met, Progress *progress);
