<?xml version="1.0" encoding="utf-8"?>
<!-- For initcheck: cuSPARSE's product of matrices scans a number of its own workspace that it has not written. -->
<ComputeSanitizerOutput>
  <record>
    <kind>Initcheck</kind>
    <what>
      <text>Uninitialized __global__ memory read of size 4 bytes</text>
      <size>4</size>
    </what>
    <where>
      <func>.*DeviceScanKernel.*</func>
    </where>
    <hostStack>
      <frame><module>.*libcuda.so.*</module></frame>
      <frame><module>.*libcusparse.so.*</module></frame>
    </hostStack>
  </record>
</ComputeSanitizerOutput>
