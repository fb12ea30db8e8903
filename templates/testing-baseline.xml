<?xml version="1.0" encoding="UTF-8"?>
<!-- The accepted state of this project. Change it with `pytest-baseline update`, not by hand. -->
<TestingBaseline version="1">
  <Metadata>
    <LastUpdated/>
    <BaselineId>BL-000</BaselineId>
    <Lineage/>
  </Metadata>
  <Policy/>
  <Changelog/>
</TestingBaseline>
