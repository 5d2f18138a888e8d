/* The built-in sets that are computed: truth tables from "coding", and clouds from "points", "noise" and "seed". */
#pragma once

#include "dataset/table/table.h"

Table *generate_and (const char *title, const Settings *settings);
Table *generate_or (const char *title, const Settings *settings);
Table *generate_xor (const char *title, const Settings *settings);
Table *generate_parity (const char *title, const Settings *settings);

Table *generate_blobs (const char *title, const Settings *settings);
Table *generate_circle (const char *title, const Settings *settings);
Table *generate_moons (const char *title, const Settings *settings);
Table *generate_spirals (const char *title, const Settings *settings);
Table *generate_curve (const char *title, const Settings *settings);
Table *generate_hidden_law (const char *title, const Settings *settings);
