<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chalknet/Chalknet/datasets">
    <file>alphabet.csv</file>
    <file>concrete.csv</file>
    <file>digits.csv</file>
    <file>four-cells.csv</file>
    <file>iris.csv</file>
    <file>letters.csv</file>
    <file>penguins.csv</file>
    <file>references.csv</file>
    <file>sunspots.csv</file>
    <file>wine.csv</file>
  </gresource>
</gresources>
