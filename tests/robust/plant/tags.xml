<?xml version="1.0" encoding="utf-8"?>
<Tagtable name="Oven">
  <Tag type="Bool" addr="%Q0.1">heater</Tag>
  <Tag type="Bool" addr="%I0.0">spare</Tag>
</Tagtable>
