package dev.precedent.cycle.engine;

import org.kie.kogito.jobs.JobDescription;
import org.kie.kogito.jobs.JobsService;

/**
 * jBPM is given no timers: they are stored with the waiting instance, and signal their events. Only
 * an instance of format 1 still tells of one that it cancels.
 */
final class TimerService implements JobsService {
  @Override
  public String scheduleJob(JobDescription job) {
    throw new IllegalStateException(job.id());
  }

  @Override
  public boolean cancelJob(String id) {
    return true;
  }

  @Override
  public String rescheduleJob(JobDescription job) {
    return scheduleJob(job);
  }
}
