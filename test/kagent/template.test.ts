import { expect, test } from "vitest";
import { describeTemplateFailure } from "../../src/describe/problems/template.js";
import { expand } from "../../src/kagent/template/expand.js";

const CONTEXT = { AgentName: "helper", Description: "", ToolNames: ["a", "b"], SkillNames: [] };
const run = (text) => expand(text, CONTEXT, (key) => `<${key} {{.AgentName}}>`);

test.each([
  ['{{include "x/y"}}', "<x/y {{.AgentName}}>"],
  ["{{`x/y` | include}}", "<x/y {{.AgentName}}>"],
  ['{{include (printf "%s/%d" .AgentName 2)}}', "<helper/2 {{.AgentName}}>"],
  ["{{.ToolNames}} }}", "[a b] }}"],
  ["a \n {{- /* {{nope}} */ -}} \n b", "ab"],
  ['{{"}}"}} {{-3}}', "}} -3"],
  ["{{range $i, $t := .ToolNames}}{{if $i}}, {{end}}{{$t}}@{{$.AgentName}}{{end}}", "a@helper, b@helper"],
  ["{{range .SkillNames}}x{{else}}none{{end}}", "none"],
  ['{{range .ToolNames}}{{if eq . "a"}}{{continue}}{{end}}{{.}}{{break}}{{end}}', "b"],
  ["{{if .Description}}1{{else if gt (len .ToolNames) 1}}2{{else}}3{{end}}", "2"],
  ["{{with .AgentName}}{{.}}{{end}}", "helper"],
  ['{{$n := "a"}}{{if true}}{{$n = "b"}}{{end}}{{$n}}', "b"],
  ['{{define "t"}}[{{.}}]{{end}}{{template "t" .AgentName}}{{block "u" 1}}{{.}}{{end}}', "[helper]1"],
  [
    '{{or .Description "none"}} {{and .Description (index .ToolNames 9)}}|{{slice .ToolNames 1}}',
    "none |[b]",
  ],
  ["{{if false}}{{.Missing}}{{end}}ok", "ok"],
])("%s expands", (template, text) => {
  expect(run(template)).toEqual({ text });
});

test.each([
  ["{{if false}}{{upper .AgentName}}{{end}}", "upper"],
  ["{{include 'x/y'}}", "single quotes"],
  ['{{include("x/y")}}', "no space"],
  ['{{include "x/y" .}}', "one argument"],
  ["{{.agentName}}", "did you mean `.AgentName`"],
  ["{{range .ToolNames}}{{.AgentName}}{{end}}", "$.AgentName"],
  ["{{ .AgentName", "not closed"],
  ["{{if true}}", "{{end}}"],
  ["{{end}}", "belongs to nothing"],
  ["{{$x}}", "not defined"],
  ["{{range 999999999}}{{end}}", "template steps limit"],
  ['{{$s := "aaaa"}}{{range 99}}{{$s = print $s $s}}{{end}}', "prompt size limit"],
])("%s is refused", (template, cause) => {
  expect(describeTemplateFailure(run(template).error)).toContain(cause);
});

test.each([
  '{{html "<"}}',
  '{{printf "%5.2f" 1.5}}',
  '{{"\\x41"}}',
  '{{define "t"}}{{template "t"}}{{end}}{{template "t"}}',
])("%s is beyond us, which is no error", (template) => {
  expect(run(template)).toEqual({});
});
