/* The line of controls that says what a study varies. Enter in it activates "win.study-run". */
#pragma once

#include "experiment/study/study-plan.h"

#include <adwaita.h>

#define CHALKNET_TYPE_STUDY_FORM (study_form_get_type ())
G_DECLARE_FINAL_TYPE (StudyForm, study_form, CHALKNET, STUDY_FORM, GtkBox)

/* Offers the settings of @setup. Unless its algorithm and data are those of before, it also proposes a plan. */
void study_form_offer (StudyForm *self, Setup *setup);
void study_form_show (StudyForm *self, const StudyPlan *plan);
StudyPlan *study_form_read (StudyForm *self, GError **error);
