import type { BuildFailure, DeployCause, OmissionReason } from "../../model/causes/deploy.js";
import { pastLimit } from "../../model/limits.js";
import { code, codeList, type Prose } from "../../model/prose.js";
import { whyUnreached } from "../file-status.js";
import type { ProblemText, Wording } from "./wording.js";

function describeFailure(failure: BuildFailure): ProblemText {
  switch (failure.reason) {
    case "not-installed":
      return {
        message: `${code(failure.program)} is not installed`,
        fix: `Put ${code(failure.program)} on the PATH where this review runs.`,
      };
    case "refused":
      return {
        message: `${failure.program} says ${code(failure.error || "it stopped with no message")}`,
        fix: `Fix what ${failure.program} reports.`,
      };
    case "past-limit":
      return { message: pastLimit(failure.limit, "it").slice(0, -1), fix: "Make it smaller." };
    case "unreadable-output":
      return { message: `its output cannot be read: ${failure.error}`, fix: "Fix the YAML that it makes." };
    case "bad-release-name":
      return { message: `${code(failure.name)} cannot be a release's name`, fix: "Rename the release." };
    case "dry-run":
      return { message: "it was not tried", fix: "" };
  }
}

const OMISSIONS: Record<OmissionReason, (part: string) => Prose> = {
  plugin: (part) => `The kustomization's ${code(part)} are plugins, which we do not run`,
  malformed: (part) =>
    `The kustomization's ${code(part)} is not a key that we know, or has another form than kustomize documents, and is left out`,
  remote: (part) => `${code(part)} is outside this repository, and is not fetched`,
  "above-root": (part) => `${code(part)} leads above the root of this repository, where we cannot look`,
  missing: (part) => `${code(part)} is not a file or kustomization of this repository`,
  loop: (part) => `${code(part || ".")} includes itself`,
  "helm-chart": (part) =>
    `Chart ${code(part)} in \`helmCharts\` may make kagent objects, and we render no chart from there`,
};

const REMEDIES: Record<OmissionReason, Prose> = {
  plugin: "Commit their output as plain manifests or patches.",
  malformed: "Check its spelling and form against kustomize's reference.",
  remote: "Copy it into this repository, and list the copy.",
  "above-root": "Correct the path, or copy what it names into this repository.",
  missing: "Commit it, or take it off the list.",
  loop: "Take it off its own list.",
  "helm-chart": "Commit the output of `helm template`, and list it under `resources`.",
};

const ENTRIES = {
  "lfs-pointer": "a Git LFS pointer",
  symlink: "a link out of the repository",
  submodule: "a submodule",
};

export const DEPLOY_WORDING: Wording<DeployCause> = {
  "yaml-unreadable": ({ error, pastLimit: tooLarge }) =>
    tooLarge
      ? { message: `This file is not read. ${error}`, fix: "Split or simplify it." }
      : {
          message: `kubectl cannot read this file: ${error}.`,
          fix: "Fix the YAML. Until then, what the file says is not reviewed.",
        },
  "linked-unreadable": ({ repository, error }) => ({
    message: `${repository ? `The linked repository ${code(repository)}` : "A private linked repository"} cannot be read, so what its objects get from this one, and give it, is not reviewed.${error ? ` The cause: ${code(error)}.` : ""}`,
    fix: "Let the review read it, or take it out of `together` in the policy.",
  }),
  "content-elsewhere": ({ entry }, { at }) => ({
    message: `${code(at.path)} is ${ENTRIES[entry]}, which we do not fetch, so the manifests that it stands for are not reviewed.`,
    fix: "Commit the manifests themselves.",
  }),
  "file-not-consumed": ({ program, holder, isArchive, isDeleted }, { at }) => {
    const role = `${holder === at.path ? "" : `${isDeleted ? "fed" : "feeds"} ${code(holder)}, which `}${isDeleted && holder === at.path ? "held" : "holds"}`;
    const why = isArchive
      ? "We do not install archives"
      : program
        ? `We do not run ${program}`
        : "Nothing that we follow deploys it";
    return {
      message: `${code(at.path)} ${role} kagent objects or kagent's chart. ${why}, so what ${isDeleted ? "deleting it" : "this change"} does to agents is unknown.`,
      fix: isArchive
        ? "Commit it unpacked, or install the chart from its registry."
        : "Keep the objects as YAML manifests, and the chart as a HelmRelease or an Application.",
    };
  },
  "embedded-not-read": ({ carrier }, { at }) => ({
    message: `${carrier ? `${carrier.kind} ${code(carrier.name)}` : code(at.path)} makes kagent objects in a way that only its controller or chart can render, so what they can do is unknown.`,
    fix: "Write the objects out in full, or keep them as manifests of their own.",
  }),
  "build-failed": ({ folder, failure, template, isCertain }) => {
    const { message, fix } = describeFailure(failure);
    const mayLackValues = failure.reason === "refused" && failure.program === "helm" && !isCertain;
    return {
      message: `${code(template ?? (folder || "."))} could not be built, so ${template ? "what it makes is not seen" : "its final objects are not seen"}: ${message}.`,
      fix: mayLackValues
        ? "If it only lacks values, commit a file that has them, and name it in `charts[].valuesFiles` in the settings."
        : fix,
    };
  },
  "kustomize-refuses": ({ folder, reason }) => ({
    message: `Kustomize refuses ${code(folder || ".")}, so nothing in it deploys: ${code(reason)}.`,
    fix: "Fix the file or the entry that lists it.",
  }),
  "substitution-unparsable": ({ kind, name }) => ({
    message: `${kind} ${code(name)} has a ${code("${")} that is no variable, so Flux's substitution fails and it applies nothing of this Kustomization.`,
    fix: "Write `$${`, or annotate the object with `kustomize.toolkit.fluxcd.io/substitute: disabled`.",
  }),
  "kustomization-part-omitted": ({ reason, part }) => ({
    message: `${OMISSIONS[reason](part)}, so the effect on agents is unknown.`,
    fix: REMEDIES[reason],
  }),
  "chart-dependency-missing": ({ name }) => ({
    message: `The chart's dependency ${code(name)} is not in the repository, and we fetch no chart, so any kagent objects that it makes are not seen.`,
    fix: "Run `helm dependency build`, and commit the chart's `charts/` folder.",
  }),
  "template-renders-nothing": (_cause, { at }) => ({
    message: `${code(at.path)} changes, and renders no kagent object with the values that we know, so what it makes with others is not seen.`,
    fix: "Name a values file that turns it on in `charts[].valuesFiles` in the settings.",
  }),
  "jsonnet-not-run": (_cause, { at }) => ({
    message: `${code(at.path)} is Jsonnet, which we do not run, so the objects that it makes are not seen.`,
    fix: "Commit its output as YAML.",
  }),
  "argo-plugin-not-run": ({ application }) => ({
    message: `Application ${code(application)} is rendered by a plugin, which we do not run, so what it changes in the manifests is not seen.`,
    fix: "Commit the plugin's output, and point the Application at that.",
  }),
  "generators-not-followed": ({ name, parts }) => ({
    message: `ApplicationSet ${code(name)} uses ${codeList(parts)}, which we do not follow, so which Applications it makes, and where they deploy, is a guess.`,
    fix: "Generate them with a `list` or a `git` generator, and a plain `template`.",
  }),
  "substitution-breaks-yaml": ({ name }) => ({
    message: `${code(name)} is no longer YAML once Flux has put its variables in, so it is read with the variables left as they are.`,
    fix: "Quote the values that hold variables.",
  }),
  "patch-for-unseen-source": ({ deployer }) => ({
    message: `${deployer.kind} ${code(deployer.name)} patches kagent objects that are in another repository, which we do not fetch, so what it does to them is unknown.`,
    fix: "Keep those manifests in this repository, or make the edit in theirs.",
  }),
  "variables-loop": ({ deployer }) => ({
    message: `${deployer.kind} ${code(deployer.name)} reads from a chain of variables that loops, or is too long to follow, so the values in what it deploys are unknown.`,
    fix: "Give the variables in `postBuild.substitute`, or in a plain ConfigMap.",
  }),
  "source-changed": ({ deployer, isOfValues }) =>
    isOfValues
      ? {
          message: `${deployer.kind} ${code(deployer.name)} deploys agents, and a value changes that it takes from a Secret or from outside this repository. We cannot read those, so what it then deploys is unknown.`,
          fix: "Write the values that are no credentials inline, or in a file or ConfigMap of this repository.",
        }
      : {
          message: `${deployer.kind} ${code(deployer.name)} deploys agents, and the address, revision or files of its source change. We fetch no source, so what it then deploys is unknown.`,
          fix: "Keep the manifests in this repository, on the branch that is reviewed. Until then, an approver has to read the new source.",
        },
  "not-pruned": ({ name, deployer }) => ({
    message: `${code(name)} leaves git, but ${deployer.kind} ${code(deployer.name)} will not prune it, so it stays live with all that it can do.`,
    fix: "Delete it from the cluster by hand, or turn pruning on.",
  }),
  "not-deployed": ({ name, leftOutBy }) => ({
    message: `Nothing deploys ${code(name)}: ${whyUnreached(leftOutBy)}. Its errors count as warnings.`,
    fix: leftOutBy
      ? "Add it to `resources`, or delete it."
      : "Move it under a folder that is deployed, or add it to `ignore` in the settings.",
  }),
  "duplicate-object": ({ otherPath, certain, deployers }, { subject, at }) => {
    const isOneFile = otherPath === at.path;
    const where = isOneFile
      ? `${deployers ? "deployed" : "defined"} twice`
      : `defined in ${code(otherPath)} too`;
    const both = deployers ? ` ${codeList(deployers)} both deploy it.` : "";
    return {
      message: `${code(subject ?? "")} is ${where}.${both} ${certain ? "The two" : "If both reach one cluster, they"} overwrite each other.`,
      fix: certain ? "Remove or rename one." : "Remove one, or name their `environments` in the settings.",
    };
  },
};
