<configuration>
  <appender name="lines" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%level %message%n%exception{1}%nopexception</pattern></encoder>
  </appender>
  <logger name="frond" level="INFO"/>
  <root level="ERROR"><appender-ref ref="lines"/></root>
</configuration>
