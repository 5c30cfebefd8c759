<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS loses best-effort images that overflow their *publisher's* 512 KB of shared memory.
     A subscriber that asks for UDP, with room to receive, gets them from any publisher. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>roomy_udp</transport_id>
      <type>UDPv4</type>
      <receiveBufferSize>16777216</receiveBufferSize>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="refdialog_large_images" is_default_profile="true">
    <rtps>
      <userTransports><transport_id>roomy_udp</transport_id></userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
      <!-- ROS adds shared memory again when discovery is limited to localhost. -->
      <defaultUnicastLocatorList><locator><udpv4/></locator></defaultUnicastLocatorList>
    </rtps>
  </participant>
</profiles>
