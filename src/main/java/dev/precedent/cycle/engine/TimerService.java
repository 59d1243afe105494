package dev.precedent.cycle.engine;

import dev.precedent.store.WaitingInstance;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kie.kogito.jobs.JobDescription;
import org.kie.kogito.jobs.JobsService;
import org.kie.kogito.jobs.descriptors.ProcessInstanceJobDescription;
import org.kie.kogito.process.Signal;
import org.kie.kogito.services.jobs.impl.TriggerJobCommand;
import org.kie.kogito.timer.TimerInstance;

/** Hands jBPM's timers to the current run, whose caller stores them with the waiting instance. */
record TimerService(Supplier<ProcessRun> current) implements JobsService {
  @Override
  public String scheduleJob(JobDescription job) {
    current
        .get()
        .timers
        .add(
            new WaitingInstance.Timer(
                job.id(),
                ((ProcessInstanceJobDescription) job).timerId(),
                job.expirationTime().get().toInstant().toEpochMilli()));
    return job.id();
  }

  @Override
  public boolean cancelJob(String id) {
    return current.get().timers.removeIf(timer -> timer.job().equals(id));
  }

  @Override
  public String rescheduleJob(JobDescription job) {
    cancelJob(job.id());
    return scheduleJob(job);
  }

  /** What tells an instance that one of its timers is due. */
  record Due(WaitingInstance.Timer timer) implements Signal<Object> {
    @Override
    public String channel() {
      return TriggerJobCommand.SIGNAL;
    }

    @Override
    public Object payload() {
      return TimerInstance.with(timer.job(), timer.timer(), 0);
    }

    @Override
    public @Nullable String referenceId() {
      return null;
    }
  }
}
