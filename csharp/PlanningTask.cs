// A task from PDDL, as in <skua/task.h>. It is not called Task, since .NET has one.

using System;
using System.Collections.Generic;

namespace Skua
{
    public enum Aim { Good, First, Anytime, Optimal }

    /// Zero stands for the default.
    public struct SolveOptions
    {
        public Aim Aim;
        public double Delta, Horizon, TimeLimitS;
        public uint Threads;
        public ulong MemoryLimitBytes;
    }

    public sealed class TimedStep
    {
        /// With its arguments, as in "(move robot kitchen)".
        public string Action;
        public double Time;
        public double? Duration;
    }

    public sealed class Result
    {
        public Outcome Status;
        public bool IsOptimal;
        public List<TimedStep> Steps = new List<TimedStep>();
        public double? Metric, Bound;
        public double EndTime;
        /// The plan as `skua plan` prints it; and what makes the task unsolvable. Either may be empty.
        public string Text, Reason;
    }

    public sealed class Verdict
    {
        public bool Valid;
        public double Time;
        public double? Metric;
        public string Reason;
    }

    public sealed class PlanningTask : Handle
    {
        public PlanningTask(string domain, string problem) { Take(Native.skua_task_from_text(domain, problem, 0, out IntPtr made), made); }

        public Result Solve(SolveOptions options = default(SolveOptions))
        {
            using (var solver = new Solver(this, options))
            {
                while (!solver.Advance(uint.MaxValue)) { }
                return solver.Result();
            }
        }

        public Verdict Validate(string plan)
        {
            Native.Check(Native.skua_validate(this, plan, IntPtr.Zero, out Native.Verdict verdict));
            return new Verdict { Valid = verdict.Valid != 0, Time = verdict.Time, Metric = Native.Number(verdict.Metric), Reason = Native.Text(verdict.Reason) };
        }

        protected override void Free() => Native.skua_task_free(handle);
    }

    public sealed class Solver : Handle
    {
        public Solver(PlanningTask task, SolveOptions options = default(SolveOptions))
        {
            var inner = new Native.SolveOptions
            {
                Aim = (int)options.Aim, Delta = options.Delta, Horizon = options.Horizon, TimeLimitS = options.TimeLimitS,
                Threads = options.Threads, MemoryLimitBytes = options.MemoryLimitBytes,
            };
            Take(Native.skua_solver_new(task, ref inner, IntPtr.Zero, UIntPtr.Zero, out IntPtr made), made);
        }

        /// 100,000,000 units of work take about a second. Returns whether nothing is left to do.
        public bool Advance(ulong work)
        {
            Native.Check(Native.skua_solver_advance(this, work, out int isDone));
            return isDone != 0;
        }

        /// Gives it a valid plan to improve.
        public void Offer(string plan) => Native.Check(Native.skua_solver_offer(this, plan));

        /// As things stand.
        public Result Result()
        {
            Native.Check(Native.skua_solver_result(this, out IntPtr inner));
            try
            {
                Native.Check(Native.skua_result_summary(inner, out Native.Summary summary));
                Native.Check(Native.skua_result_bound(inner, out double bound));
                Native.Check(Native.skua_result_reason(inner, out IntPtr reason));
                var result = new Result
                {
                    Status = summary.Status, IsOptimal = summary.IsOptimal != 0, Metric = Native.Number(summary.Metric),
                    Bound = Native.Number(bound), EndTime = summary.EndTime, Text = Native.Text(summary.Text), Reason = Native.Text(reason),
                };
                for (uint place = 0; place < (uint)summary.Steps; ++place)
                {
                    Native.Check(Native.skua_result_step(inner, (UIntPtr)place, out Native.TimedStep step));
                    result.Steps.Add(new TimedStep { Action = Native.Text(step.Action), Time = step.Time, Duration = Native.Number(step.Duration) });
                }
                return result;
            }
            finally
            {
                Native.skua_result_free(inner);
            }
        }

        protected override void Free() => Native.skua_solver_free(handle);
    }
}
