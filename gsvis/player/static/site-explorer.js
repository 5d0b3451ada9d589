var Gi={uint8:Uint8Array,uint16:Uint16Array,int16:Int16Array,uint32:Uint32Array,float32:Float32Array,float64:Float64Array},
Bt=class{previous=[];unpack(t){let e=4+new DataView(t.buffer,t.byteOffset).getUint32(0,!0),s=[],i=JSON.parse(new TextDecoder().
decode(t.subarray(4,e)),(n,o)=>{if(!o?.$array)return o;let[a,l,h,c]=o.$array,u=this.previous[s.length]??new Uint8Array,p=h||
c<u.length?new Uint8Array(c+h):u;return p!==u&&(p.set(u.subarray(0,c)),p.set(t.subarray(e+l,e+l+h),c)),s.push(p),new Gi[a](
p.buffer)});return this.previous=s,{...i,byteLength:s.reduce((n,{length:o})=>n+o,e)}}};function H(r,t){let e=0;for(;e+1<
r.length&&r[e+1]<=t;)e++;return e}function Ss(r){return new Float32Array(Uint32Array.of(r<<16).buffer)[0]}function Ms(r,t,e){
let s=r.reached.length,i=[];for(let n=0;n<r.depth;n++){let o=(t*r.depth+n)*s+e;r.topClasses[o]!==255&&i.push([r.topClasses[o],
r.probabilities[o]/255])}return Pe(r,i)}function Pe(r,t){if(r.classes.length===2&&t.length){let[e,s]=t[0];t.push([r.classes[0]+
r.classes[1]-e,1-s])}return t}function j(r,t){let e=r.reached.length,s=H(r.steps,t)*r.depth*e;return r.topClasses.subarray(
s,s+e)}function zt(r,t){let e=1/r.classes.length;return Math.max(t/255-e,0)/(1-e)}var Ui="gsvis-files";function Ie(r){let t=document.getElementById(r)?.textContent;if(t)return As(new Response(Uint8Array.
from(atob(t),e=>e.charCodeAt(0))))}function As(r){if(!r.ok)throw new Error(`The host answered ${r.status}.`);return new Response(
r.body?.pipeThrough(new DecompressionStream("deflate")))}async function Es(r){let t=Ie(r)??As(await fetch(`${Ui}/${r}.bi\
n`));return $s(new Bt().unpack(new Uint8Array(await t.arrayBuffer())))}function Cs(r){let t={panels:[]};for(let{panel:e,
fields:s}of r)e===null?Object.assign(t,s):t.panels[e]={...t.panels[e],...s};return t}function $s(r){if(r?.constructor!==
Object)return r;if(!r.$filtered)return Object.fromEntries(Object.entries(r).map(([c,u])=>[c,$s(u)]));let{$filtered:t,type:e,
frames:s}=r,i=e.BYTES_PER_ELEMENT,n=t.length/i,o=new Uint8Array(t.length);for(let c=0;c<i;c++)for(let u=0;u<n;u++)o[u*i+
c]=t[c*n+u];let a=new e.constructor(o.buffer);if(s===1)return a;let[l,h]=[new e.constructor(n),n/s];for(let c=0;c<h;c++)
for(let u=0,p=0;u<s;u++)p+=a[c*s+u],l[u*h+c]=p;return l}function m(r,t={},...e){let s=document.createElement(r);for(let[i,n]of Object.entries(t))s.setAttribute(i,`${n}`);return s.
append(...e),s}function S(r,t,e){let s=m("button",{type:"button",title:t},r);return typeof r!="string"&&s.setAttribute("\
aria-label",t),s.addEventListener("click",i=>{i.detail&&s.blur(),e()}),s}function D(r,t){r.ariaPressed!==`${t}`&&(r.ariaPressed=
`${t}`)}function E(r,t){r.textContent!==t&&(r.textContent=t)}function wt(r,...t){let e=m("details",{class:"gv-menu"},m("\
summary",{},r),m("div",{},...t));return e.addEventListener("keydown",s=>{s.key==="Escape"&&(e.open=!1)}),e}function I(r,t="\
currentColor",e="0 0 16 16"){let s=m("span",{class:"gv-icon","aria-hidden":"true"});return s.innerHTML=`<svg viewBox="${e}\
"><path fill="${t}" d="${r}"/></svg>`,s}function ut(r,t,e){return m("table",{class:r},m("tr",{},...t.map(s=>m("th",{scope:"\
col"},s))),...e.map(s=>m("tr",{},...s.map(i=>m("td",{},i)))))}function yt(r,t){let e=m("i",{style:`width:${100*Math.abs(
r)}%;background:${t}`});return m("span",{class:"gv-bar"},e)}function at(r){let t=r.split(/_\{(.*?)\}/).map((e,s)=>s%2?m(
"sub",{},e):e);return m("span",{class:"gv-formula"},...t)}function Z(r,t){let e=r.getContext("2d",t);if(!e||!("fillRect"in
e))throw new Error("The browser gave no 2-D canvas.");return e}function P(r,t,e){return Math.min(Math.max(r,t),e)}function Ls([r,t],e){let s=!1;return e.forEach(([i,n],o)=>{let[a,l]=e[(o+
1)%e.length];n>t!=l>t&&r<i+(t-n)*(a-i)/(l-n)&&(s=!s)}),s}function Mt(r,t,e){let s=(t-r)/Math.max(e,1),i=10**Math.floor(Math.
log10(s)),n=i*([1,2,5].find(a=>a*i>=s*.999)??10),o=Math.ceil(r/n);return Array.from({length:Math.floor(t/n)-o+1},(a,l)=>(o+
l)*n)}var Ki={"triangle-up":[3,0,1.4],"triangle-down":[3,.5,1.4],square:[4,.5,1.2],diamond:[4,0,1.25],pentagon:[5,0,1.12]};function U(r){
return r.map(([t,e],s)=>`${s?"L":"M"}${t.toFixed(1)} ${e.toFixed(1)}`).join("")}function Ne(r,t,e,s){let i=e.toFixed(2),
n=o=>`a${i} ${i} 0 1 ${s} ${o*2*+i} 0`;return`M${(r-e).toFixed(2)} ${t.toFixed(2)}${n(1)}${n(-1)}Z`}function Os(r){return Math.
max(.76*r,r-2)}function Ts(r,t){let e=(o,a)=>[a*t*Math.sin(2*Math.PI*o),-a*t*Math.cos(2*Math.PI*o)];if(r==="star")return Array.
from({length:10},(o,a)=>e(a/10,a%2?.48:1));if(r==="cross"||r==="x"){let[o,a]=r==="x"?[.125,.03]:[0,.055];return[0,1,2,3].
flatMap(l=>[e(o+l/4-a,1.25),e(o+l/4+a,1.25),e(o+l/4+1/8,11*a)])}let[s,i,n]=Ki[r];return Array.from({length:s},(o,a)=>e((a+
i)/s,n))}function K(r,t,e,s){return r==="circle"?Ne(t,e,s,1):r==="ring"?Ne(t,e,s,1)+Ne(t,e,Os(s),0):`${U(Ts(r,s).map(([i,
n])=>[t+i,e+n]))}Z`}function Ps(r,t){if(r==="circle")return(s,i)=>Math.hypot(s,i)-t;if(r==="ring")return(s,i)=>Math.max(
Math.hypot(s,i)-t,Os(t)-Math.hypot(s,i));let e=Ts(r,t);return(s,i)=>{let[n,o]=[1/0,1];for(let a=0;a<e.length;a++){let l=e[a],
h=e[(a+1)%e.length],c=h[0]-l[0],u=h[1]-l[1],p=s-l[0],d=i-l[1],f=P((p*c+d*u)/(c**2+u**2),0,1);n=Math.min(n,(p-f*c)**2+(d-
f*u)**2),l[1]>i!=h[1]>i&&p<d*c/u&&(o=-o)}return o*Math.sqrt(n)}}var R={play:"M4 2l10 6-10 6z",pause:"M3.5 2h3.2v12H3.5zM\
9.3 2h3.2v12H9.3z",back:"M10 2.6l1.4 1.4-4 4 4 4-1.4 1.4L4.6 8z",forward:"M6 2.6L4.6 4l4 4-4 4L6 13.4 11.4 8z",undo:"M6 \
2v3h3.5a4.5 4.5 0 0 1 0 9H5v-1.7h4.5a2.8 2.8 0 0 0 0-5.6H6v3L1.5 5.8z",redo:"M10 2v3H6.5a4.5 4.5 0 0 0 0 9H11v-1.7H6.5a2\
.8 2.8 0 0 1 0-5.6H10v3l4.5-3.9z",more:"M2 7h2.4v2.4H2zM6.8 7h2.4v2.4H6.8zM11.6 7H14v2.4h-2.4z",plus:"M7.2 3h1.6v4.2H13v\
1.6H8.8V13H7.2V8.8H3V7.2h4.2z",minus:"M3 7.2h10v1.6H3z",home:"M8 2l6.5 6H12.5v6H9.5v-4h-3v4H3.5V8H1.5z",enlarge:"M2 2h5v\
1.5H3.5V7H2zM14 14H9v-1.5h3.5V9H14z",close:"M4 3l4 4 4-4 1 1-4 4 4 4-1 1-4-4-4 4-1-1 4-4-4-4z"};var Ft=class{constructor(t){this.state=t,this.dismissed="",this.text=m("span");let e=S(I(R.close),"Dismiss the message",
()=>{this.dismissed=this.key,this.refresh()});this.element=m("div",{class:"gv-alert",role:"alert",hidden:""},this.text,e)}get key(){
let{alert:t,alert_key:e}=this.state.run.view;return`${e} ${t}`}refresh(){let{alert:t}=this.state.run.view;this.key!==this.
dismissed&&(this.dismissed=""),E(this.text,t),this.element.hidden=!t||this.key===this.dismissed}};function z(r,t=3,e=!1){let s=Math.abs(r);return(s===0||!e&&s>=.001&&s<1e6?`${Number(r.toPrecision(t))}`:r.toExponential(
t-1)).replace(/\.?0*e\+?/,"e").replaceAll("-","\u2212")}function N(r,t=1){return`${(100*r).toFixed(t)}%`}var qi=new Intl.
NumberFormat("en",{maximumSignificantDigits:12});function $(r){return qi.format(r)}function _(r,t){let e=[...r];return e.
length<=t?r:(e.splice(t>>1,e.length-t+1,"\u2026"),e.join(""))}function Is(r){return r>=2**127?"above 1e38":r?z(r,2):"bel\
ow 1e\u221238"}var Ns=15,Rs=20,ji=6,Ht=class{constructor(t,e=null){this.rowTitle=t,this.onChoose=e,this.table=m("table",{class:"gv-conf\
usion","aria-label":"Confusion matrix"}),this.mistakes=m("ol",{class:"gv-mistakes","aria-label":"The commonest mistakes"}),
this.element=m("div",{class:"gv-confusion-parts"},this.table,this.mistakes),this.builtKey="",this.cells=[]}show(t,e,s=null){
JSON.stringify(t)!==this.builtKey&&this.build(t),this.builtKey=JSON.stringify(t),this.listMistakes(t,e,s);let i=e.map(n=>n.
reduce((o,a)=>o+a,0));for(let{cell:n,element:o}of this.cells){let[a,l]=n,h=e[a][l],c=s?.[0]===a&&s[1]===l,u=`${h} ${i[a]}\
 ${c}`;if(o.dataset.key===u)continue;o.dataset.key=u;let p=$(h);o.textContent=h&&t.length<=Ns?p:"",o.title=`${p} of clas\
s ${t[a]} predicted as ${t[l]??"no class"}`,o.ariaLabel=o.title,o.style.setProperty("--gv-shade",`${h&&8+62*(h/i[a])**.6}\
%`),this.onChoose&&(o.ariaPressed=`${c}`,o.tabIndex=h?0:-1)}}listMistakes(t,e,s){let{onChoose:i,mistakes:n}=this;if(n.hidden=
t.length<=Rs,n.hidden)return;let o=([h,c])=>e[h][c],l=this.cells.map(({cell:h})=>h).filter(h=>h[0]!==h[1]&&o(h)).sort((h,c)=>o(
c)-o(h)).slice(0,ji).map(h=>{let[c,u]=h.map(f=>_(t[f]??"no class",24)),p=`${$(o(h))} \xD7 ${c} \u2192 ${u}`;if(!i)return m(
"li",{},p);let d=S(p,"Light these points",()=>i(h));return D(d,`${h}`==`${s}`),m("li",{},d)});n.replaceChildren(...l)}build(t){
let e=t.length>Ns,s=e||t.length>3&&t.some(({length:l})=>l>3),i=(l,h)=>m("th",{scope:h,title:l},m("span",{},_(l,e?22:14)));
this.cells=[];let n=t.map((l,h)=>{let c=[...t.keys(),t.length].map(u=>this.newCell([h,u]));return m("tr",{},i(l,"row"),...c)}),
o=m("td",{class:"gv-corner"},`${this.rowTitle} \u2193`,m("br"),"predicted \u2192"),a=[...t,"none"].map(l=>i(l,"col"));this.
table.replaceChildren(m("tr",{},o,...a),...n),this.table.classList.toggle("gv-upright",s),this.table.classList.toggle("g\
v-large",e),this.table.classList.toggle("gv-nameless",t.length>Rs)}newCell(t){let{onChoose:e}=this,s=m(e?"button":"div",
t[0]===t[1]?{class:"gv-right"}:{});return e&&s.addEventListener("click",()=>e(t)),this.cells.push({cell:t,element:s}),m(
"td",{},s)}};var q=class{size={minWidth:21,share:.42};allFigures=[];constructor(t,e){this.state=t,this.element=m("div",{class:`gv-row\
 gv-${e}`,hidden:""})}get figures(){return this.allFigures.filter(t=>!t.element.hidden)}refresh(){}draw(){}};function J(r,t,e){
return m("section",{class:`gv-figure gv-${r}`},m("header",{},...t),e)}var bt=class{constructor(t,e,s){this.tiles=e,this.
page=0,this.pager=S("",s,()=>{this.page++,t.changed()}),this.element=m("div",{class:"gv-tiles"},...e.map(i=>i.element))}show(t){
let{tiles:e,pager:s}=this,i=Math.ceil(t.length/e.length)||1;this.page%=i;let n=t.slice(this.page*e.length).slice(0,e.length);
return e.forEach((o,a)=>{o.index=n[a]??0,o.element.hidden=a>=n.length}),this.element.style.setProperty("--gv-tiles",`${n.
length}`),s.hidden=i===1,E(s,`${this.page+1}/${i} \u203A`),n}};function Wi(r,t,e,s){let i=Array.from({length:s},()=>Array(s+1).fill(0));return e.forEach((n,o)=>{t[o]<0&&i[r[o]][n===255?
s:n]++}),i}var Gt=class extends q{size={minWidth:25,share:.45};constructor(t){super(t,"diagnosis"),this.cards=[],this.drawnKey=
""}refresh(){let{state:t,cards:e}=this;for(let s of e.splice(t.panels.length))s.element.remove();for(;e.length<t.panels.
length;)e.push(new Re(t,e.length)),this.element.append(e[e.length-1].element)}draw(){let t=`${this.state.version} ${this.
state.runCount} ${this.state.timeline.step}`;if(t!==this.drawnKey)for(let e of this.cards)e.draw();this.drawnKey=t}},Re=class{constructor(t,e){
this.state=t,this.index=e,this.matrix=new Ht("true",i=>{let n=t.chosenCell?.panel===e&&`${t.chosenCell.cell}`==`${i}`;t.
chosenCell=n?null:{panel:e,cell:i},t.changed()}),this.title=m("strong"),this.summary=m("span",{class:"gv-summary"}),this.
crossing=S("Show edges","Show the edges that join different classes",()=>t.toggleLayer("crossing"));let s=[m("div",{class:"\
gv-group"},this.crossing),this.title,this.summary];this.element=J("matrix",s,m("div",{class:"gv-body"},this.matrix.element))}draw(){
let{run:t,timeline:e,layers:s,chosenCell:i}=this.state,{title:n,recording:o,crossingShare:a}=t.panels[this.index];if(E(this.
title,`${n}: confusion matrix`),D(this.crossing,s.has("crossing")),this.crossing.hidden=a===void 0,E(this.summary,a===void 0?
"":`${N(a)} of the edges join different classes.`),this.matrix.element.hidden=!o,!o||!t.truth)return;let l=j(o,e.step);this.
matrix.show(t.classes.map(({name:h})=>h),Wi(t.truth,t.given,l,t.classes.length),i?.panel===this.index?i.cell:null)}};function _e({starts:r,bytes:t},e){return t.subarray(r[e],r[e+1])}function xt({names:r,rows:t,givenGraph:e},s){let i=_(r[s]??
$(t[s]+1),60);return`${e?"Node":"Point"} ${i}`}function _s({texts:r}){if(!r)return[];let t=new TextDecoder;return Array.
from(r.starts.subarray(1),(e,s)=>t.decode(_e(r,s)))}function it({texts:r,pictures:t,greys:e},s){let i={};r&&(i.excerpt=new TextDecoder().
decode(_e(r,s)));let n=t&&_e(t,s);if(n?.length){let o=n[0]===137?"png":"jpeg",a=Array.from(n,l=>String.fromCharCode(l)).
join("");i.picture=`data:image/${o};base64,${btoa(a)}`}if(e){let[o,a]=e.shape;i.image=Array.from({length:o},(l,h)=>{let c=(s*
o+h)*a;return[...e.values.subarray(c,c+a)]})}return i}function tt({picture:r,image:t},e){let s=`Image ${e+1}`;if(r)return[
m("img",{class:"gv-thumbnail",src:r,alt:s})];if(!t)return[];let[i,n]=[t[0].length,t.length],o=m("canvas",{class:"gv-thum\
bnail",width:i,height:n,role:"img","aria-label":s}),a=Uint8ClampedArray.from(t.flat().flatMap(l=>[l,l,l,255]));return Z(
o).putImageData(new ImageData(a,i),0,0),[o]}function lt({excerpt:r}){return r?[m("div",{class:"gv-excerpt",title:r,dir:"\
auto"},r)]:[]}function F(r){return`rgb(${r&255},${r>>8&255},${r>>16&255})`}function vt(r,t,e){let s=256-e,i=Math.imul(r&16711935,s)+Math.
imul(t&16711935,e)>>>8,n=(r&65280)*s+(t&65280)*e>>>8;return i&16711935|n&65280}function C(r,t,e){return vt(r,t,Math.round(
256*e))}function dt(r){let[t,e,s]=r.startsWith("#")?(r.match(/\w\w/g)??[]).map(i=>Number.parseInt(i,16)):(r.match(/[\d.]+/g)??[]).
map(Number);return t|e<<8|s<<16}function De(r){let t=getComputedStyle(r),[e,s]=[t.backgroundColor,t.color].map(dt);return{
background:e,foreground:s,gridLine:C(e,s,.08),neutral:C(e,s,.34),muted:C(e,s,.66),accent:dt(t.caretColor),font:t.fontFamily,
fontSize:Number.parseFloat(t.fontSize)}}var Be=["#5a3d9e","#3868a8","#21918c","#55b85c","#d9c520"].map(dt),At=Uint32Array.from({length:256},(r,t)=>{let e=t/256*
(Be.length-1);return C(Be[Math.floor(e)],Be[Math.floor(e)+1],e%1)});function ze(r,t,e,{low:s,high:i},n){let o=t.fontSize,
[a,l,h]=[(2+10.5*n)*o,4.6*o,.35*o],c={size:.75,halo:t.background};for(let d=0;d<16;d++){let f=`M${a+d*l/16} ${h}h${l/16+
.5}v${.7*o}h${-l/16-.5}Z`;r.fill(f,At[17*d])}let u=h+1.3*o;r.text(z(s,2),a,u,t.muted,c),r.text(z(i,2),a+l,u,t.muted,{...c,
align:"end"});let p={bold:!0,halo:t.background};r.text(e,a+l+5,h+.35*o,t.foreground,p)}var Fe=6,Vi=250,He=8,Ge=16,Ue=3810528;function Ke(r,t,e,s){t.layers.has("regions")&&e.regions&&e.recording&&Qi(r,t,e.regions,
e.recording,s),t.run.hasAxes&&Xi(r,t,s)}function qe(r,t,e,{positions:s,radius:i}){let{layers:n}=t;n.has("density")&&e.rho&&
Yi(r,t,e.rho.levels,s,i),!(!t.showsEdges||!e.edges)&&(e.edges.colours?Ji(r,e.edges,e.edges.colours.levels,s):(!n.has("cr\
ossing")||n.has("edges")||n.has("direction"))&&Zi(r,t,e.edges,s,i),n.has("crossing")&&t.run.truth&&tn(r,e.edges,t.run.truth,
s))}function Bs({run:r,xy:t,layers:e,theme:s},{edges:i,rho:n},{radius:o}){return[t,r.truth,n,i,o,s,[...e]]}function Xi(r,{
theme:t,run:e},s){let{width:i,height:n}=s,[o,a]=s.toData([0,0]),[l,h]=s.toData([i,n]),c=Ds(o,l,i/80,e.units[0]),u=Ds(h,a,
n/55,e.units[1]),p=[...c.map(([b])=>`M${Math.round(s.x(b))+.5} 0V${n}`),...u.map(([b])=>`M0 ${Math.round(s.y(b))+.5}H${i}`)];
r.stroke(p.join(""),t.gridLine);let d=C(t.neutral,t.muted,.6),f={size:.75},[g,w]=e.axes.map(b=>_(b,24)),y=.7*t.fontSize;
for(let[b,x]of c.filter(([v])=>s.x(v)<i-40-.5*t.fontSize*g.length))r.text(z(x,5),s.x(b)+3,n-y,d,f);for(let[b,x]of u.filter(
([v])=>s.y(v)>4*y&&s.y(v)<n-y))r.text(z(x,5),4,s.y(b)-y,d,f);r.text(g,i-6,n-y,t.muted,{...f,align:"end"}),r.text(w,4,y,t.
muted,f)}function Ds(r,t,e,[s,i]){return Mt(s+i*r,s+i*t,e).map(o=>[(o-s)/i,o])}function Qi(r,{theme:t,colours:e},s,i,n){
let o=Uint32Array.from(s.topClasses,(a,l)=>{let h=zt(i,s.probabilities[l]);return a===255?t.background:C(t.background,e[a],
.06+.18*Math.sqrt(h))});r.cells(o,s.grid,n.boxOf(s.grid))}function Yi(r,{theme:t},e,s,i){let n={shape:"circle",radius:2.6*
i};for(let o=0;o<He;o++){let a=C(t.background,t.foreground,.03+.55*(o/He)**1.6);e.forEach((l,h)=>{Math.floor(l*He/256)===
o&&r.mark(n,s[2*h],s[2*h+1],a)})}}function Zi(r,{theme:t,layers:e,run:s},{rows:i,columns:n,weights:o,directed:a},l,h){let c=Array.
from({length:Fe},()=>[]),u=a&&e.has("direction"),p=s.givenGraph?P((Vi/o.length)**.3,.35,1.3):1;o.forEach((d,f)=>{let g=c[Math.
floor(d*Fe/256)],[w,y]=[l[2*n[f]],l[2*n[f]+1]],[b,x]=[l[2*i[f]],l[2*i[f]+1]];g.push(w,y,b,x);let v=u?Math.hypot(b-w,x-y):
0;if(v<2*h+7)return;let[M,A]=[(b-w)/v,(x-y)/v],k=(O,L=0)=>[b-O*M-L*A,x-O*A+L*M];for(let O of[-3,3])g.push(...k(h+1),...k(
h+8,O))}),c.forEach((d,f)=>{let g=f/(Fe-1),w=p*(u?.3+.4*g:.15+.17*g);r.segments(d,C(t.background,t.foreground,w),.8+.2*g)})}
function Ji(r,{rows:t,columns:e,directed:s},i,n){let o=Array.from({length:Ge},()=>[]),a=new Set(s?Array.from(t,(l,h)=>l*
2**16+e[h]):[]);i.forEach((l,h)=>{let[c,u]=[t[h],e[h]],p=a.has(u*2**16+c)?.5:1,[d,f]=[n[2*c],n[2*c+1]],g=[d+p*(n[2*u]-d),
f+p*(n[2*u+1]-f)];o[Math.floor(l*Ge/256)].push(d,f,...g)}),o.forEach((l,h)=>{r.segments(l,At[255*h/(Ge-1)],1.3)})}function tn(r,{
rows:t,columns:e},s,i){let n=[];t.forEach((o,a)=>{let l=e[a];s[o]!==s[l]&&n.push(i[2*o],i[2*o+1],i[2*l],i[2*l+1])}),r.segments(
n,Ue,P(30/Math.sqrt(n.length),.15,2.5))}var en=9,sn=1886453;function je(r){return C(r.background,sn,.36)}var Et=class{constructor(t,e,s){let{run:i,camera:n,markScale:o}=t,
{recording:a,rho:l,edges:h}=i.panels[e],c=i.rows.length;this.state=t,this.recording=a,this.positions=new Float32Array(2*
c),this.labelled=[];for(let y=0;y<c;y++)this.positions[2*y]=s.x(t.xy[2*y]+i.origin[0]),this.positions[2*y+1]=s.y(t.xy[2*
y+1]+i.origin[1]),i.given[y]>=0&&this.labelled.push(y);this.rhoLevels=t.layers.has("rho")?l?.levels:void 0;let u=Math.sqrt(
s.width*s.height),p=(c||1)/Math.max(n.zoom,1),f=o*(t.showsEdges&&h?.colours&&!this.rhoLevels?.6:1)*P(.09*u*p**-.4,.8,i.givenGraph?
7:5),g=Math.min(.085*u/Math.sqrt(this.labelled.length||1),.03*u),w=o*P(g,Math.max(2,1.7*f),12);this.radius=f,this.greyed=
C(t.theme.background,t.theme.foreground,.13),this.glyphs=i.classes.map(({shape:y})=>({shape:y,radius:f})),this.litGlyphs=
i.classes.map(({shape:y})=>({shape:y,radius:f+1})),this.noScore={shape:"circle",radius:Math.max(.8*f,.8)},this.unreached=
{shape:"ring",radius:Math.max(1.1*f,1.8)},this.error={shape:"x",radius:Math.max(1.25*f,c>1e4?1.9:3.2)},this.errorHalo={shape:"\
circle",radius:1.05*this.error.radius},this.disagreement={shape:"circle",radius:1.4*f+2.5},this.labelledFill={shape:"sta\
r",radius:w},this.labelledOutline={shape:"star",radius:1.3*w},this.labelledHalo={shape:"star",radius:1.55*w},this.coloursByStep=
new Map,this.names=null,this.groupNames=null,this.thumbnails=null}positionOf(t){return[this.positions[2*t],this.positions[2*
t+1]]}litAt(t,e){let{run:s,selection:i,chosenCell:n,rowName:o,focusedClass:a}=this.state;if(i.length&&this.state.tool===
"find"){let c=new Set(i);return u=>c.has(u)}let l=o==="diagnosis"&&n&&s.panels[n.panel]?.recording;if(l){let[c,[u,p]]=[j(
l,e),n.cell],d=p<s.classes.length?p:255;return f=>s.given[f]<0&&s.truth?.[f]===u&&c[f]===d}if(a===null||!t)return null;let h=j(
t,e);return c=>h[c]===a}coloursAt(t,e){let{state:s}=this,i=H(t.steps,e),n=this.coloursByStep.get(e);if(n)return n;this.coloursByStep.
size>3&&this.coloursByStep.clear();let o=t.reached.length,[a,l]=[i*t.depth*o,(t.steps.length-1)*o],{neutral:h}=s.theme,c=this.
litAt(t,e),u=new Uint32Array(o);for(let p=0;p<o;p++){let d=t.topClasses[a+p];if(c&&!c(p))u[p]=this.greyed;else if(this.rhoLevels)
u[p]=At[this.rhoLevels[p]];else if(d===255)u[p]=c?s.theme.foreground:h;else if(c)u[p]=s.colours[d];else{let f=(t.topScores[i*
o+p]-t.topScores[l+p])/128,g=P(1+f/en,.12,1),w=zt(t,t.probabilities[a+p]);u[p]=C(h,s.colours[d],g*(.45+.55*Math.sqrt(w)))}}
return this.coloursByStep.set(e,u),u}paint(t,e){let{recording:s}=this,{run:i,layers:n}=this.state;s&&n.has("disagreement\
s")&&this.paintDisagreements(t,s,e),s?this.paintScores(t,s,e):this.paintWithoutScores(t),s&&n.has("errors")&&i.truth&&this.
paintErrors(t,s,i.truth,e),this.paintLabelled(t)}paintLabelled(t){let{run:e,theme:s,colours:i}=this.state;for(let n of this.
labelled){let[o,a]=this.positionOf(n);this.labelledFill.radius>7&&t.mark(this.labelledHalo,o,a,s.background),t.mark(this.
labelledOutline,o,a,s.foreground),t.mark(this.labelledFill,o,a,i[e.given[n]])}}paintWithoutScores(t){let{run:e,theme:s,colours:i,
isDrawing:n}=this.state,o=this.litAt(null,0);for(let a=0;a<e.rows.length;a++){let l=n&&e.truth?e.truth[a]:-1,h=o?.(a)===
!1?this.greyed:i[l]??s.muted;t.mark(this.glyphs[l]??this.noScore,...this.positionOf(a),h)}}paintScores(t,e,s){let{positions:i,
greyed:n}=this,{reached:o}=e,[a,l]=[j(e,s),this.coloursAt(e,s)],h=l.includes(n);for(let c of h?[!0,!1]:[!1]){let u=h&&!c?
this.litGlyphs:this.glyphs,p=c?n:this.state.theme.muted;for(let d=0;d<a.length;d++){if(l[d]===n!==c)continue;let f=a[d],
g=o[d]?f===255?this.noScore:u[f]:this.unreached;t.mark(g,i[2*d],i[2*d+1],o[d]?l[d]:p)}}}paintErrors(t,e,s,i){let{theme:n,
colours:o}=this.state,a=o.map(l=>C(l,n.foreground,.3));j(e,i).forEach((l,h)=>{if(l===255||l===s[h])return;let[c,u]=this.
positionOf(h);t.mark(this.errorHalo,c,u,n.background),t.mark(this.error,c,u,a[l])})}paintDisagreements(t,e,s){let{run:i,
theme:n}=this.state,o=je(n),a=i.panels.flatMap(l=>l.recording?[j(l.recording,s)]:[]);j(e,s).forEach((l,h)=>{let c=0;for(let u of a)
u[h]!==255&&(c+=u[h]===l?1:-1);l===255||c>0||t.mark(this.disagreement,this.positions[2*h],this.positions[2*h+1],o)})}pointAt([
t,e],s){let{positions:i}=this,{given:n}=this.state.run,o=null,a=s+this.radius;for(let l=0;l<n.length;l++){let h=i[2*l]-t,
c=i[2*l+1]-e,u=Math.sqrt(h*h+c*c)-(n[l]>=0?.6*this.labelledFill.radius:0);u<a&&([o,a]=[l,u])}return o}};function V(r,t){if(r===t)return!0;if(!r||!t||typeof r!="object"||typeof t!="object")return!1;if(ArrayBuffer.isView(r))return ArrayBuffer.
isView(t)&&r.buffer===t.buffer;let[e,s]=[Object.values(r),Object.values(t)];return e.length===s.length&&e.every((i,n)=>V(
i,s[n]))}var nn=20,zs="M0 12L15 3l.8 1.3-15 9z";function B(r,t,e=!1){if(t<0)return m("span",{class:"gv-tag"},"unreached");let{name:s,
colour:i,shape:n}=r.classes[t],o=I(e?K("star",8,8.5,8):K(n,8,8.5,5),i);return m("span",{class:"gv-tag"},o,m("span",{},s))}
var Ut=class{constructor(t){this.state=t,this.builtKey="",this.entries=[],this.heading=m("small"),this.classes=m("div",{
class:"gv-legend",role:"group","aria-label":"Classes"}),this.key=m("small",{class:"gv-key"}),this.element=m("div",{class:"\
gv-legends"},this.heading,this.classes,this.key)}refresh(){let{run:t,selectedClass:e,tool:s}=this.state,i=JSON.stringify(
t.classes);i!==this.builtKey&&this.classes.replaceChildren(...t.classes.map((h,c)=>this.classButton(c))),this.builtKey=i;
let n=s==="spray"?e??0:e;this.classes.querySelectorAll("button").forEach((h,c)=>{D(h,c===n)});let o=t.panels.some(({recording:h})=>h),
a=t.classes.length>nn?` (${t.classes.length}; scroll)`:"";E(this.heading,(s==="spray"?"Spray class":o?this.state.layers.
has("rho")?"Predicted class, by shape":"Predicted class":"Classes")+a);let l=on(this.state,o);V(l,this.entries)||this.key.
replaceChildren(...l.map(h=>Ct(...h))),this.entries=l}classButton(t){let{state:e}=this,s=S(B(e.run,t),`Class ${e.run.classes[t].
name}`,()=>{e.selectedClass=e.selectedClass===t?null:t,e.highlightedClass=null,e.changed()}),i=n=>()=>{e.highlightedClass=
n,e.changed()};return s.addEventListener("mouseenter",i(t)),s.addEventListener("mouseleave",i(null)),s}};function Ct(r,t,e){
return m("span",{class:"gv-tag"},I(r,e),t)}function on({run:r,layers:t,theme:e,isDrawing:s},i){let n=(c,u)=>K(c,8,8.5,u),
o=F(e.neutral),a=i?o:F(e.muted),l=i&&(t.has("edges")||t.has("direction"));return[[!0,n("star",7),"given label"],[i||!s,n(
"circle",4),i?"no class yet":"no label",a],[l,zs,"edge to a neighbour",o],[t.has("crossing")&&r.truth,zs,"edge between c\
lasses",F(Ue)],[i&&t.has("errors")&&r.truth,n("x",5),"wrong"],[i&&t.has("disagreements"),n("circle",7),"other panels dis\
agree",F(je(e))],[r.panels.some(({recording:c})=>c?.unreached),n("ring",4),"unreached: no path from a star"]].flatMap(([
c,...u])=>c?[u]:[])}function Fs(r,t,e){return m("div",{class:"gv-bar-row"},r,yt(t,e),N(t,0))}var We=200;function Hs(r){return r.normalize("NFKD").replace(/\p{M}/gu,"").toLowerCase()}function rn(r,t,e){let s=Hs(r).
split(/\s+/).filter(Boolean);if(!s.length)return[];let i=Number(r.replace(/[#,]/g,""))-1;return[...e.keys()].filter(n=>e[n]===
i||s.every(o=>t[n]?.includes(o)))}var Kt=class extends q{size={minWidth:26,share:.42};constructor(t){super(t,"find"),this.
searched={sources:[],texts:[]},this.selection=t.selection,this.field=m("input",{type:"text","aria-label":"Search",autocomplete:"\
off"}),this.field.addEventListener("input",()=>{let{value:e}=this.field;t.matches=e.trim()?rn(e,this.texts(),t.run.rows):
null,t.select(t.matches??[])}),this.count=m("strong",{role:"status"}),this.menu=m("select",{"aria-label":"The label to g\
ive"}),this.menuKey="",this.apply=S("Label all","Give this label to all listed points",()=>t.label(t.selection,Number(this.
menu.value))),this.labelling=m("div",{class:"gv-group"},this.menu,this.apply),this.list=m("ul",{class:"gv-body gv-list",
tabindex:0,"aria-label":"Found points"}),this.listKey="",this.note=m("small",{},"A star marks a given label. The other c\
lasses are predictions."),this.element.append(J("found",[this.field,this.count,this.labelling,this.note],this.list))}texts(){
let{items:t,names:e,rows:s}=this.state.run,i=[t.texts?.bytes.buffer,`${e}`];if(i.some((n,o)=>n!==this.searched.sources[o])){
let n=_s(t),o=Array.from(s,(a,l)=>Hs(`${e[l]??""} ${n[l]??""}`));this.searched={sources:i,texts:o}}return this.searched.
texts}refresh(){let{run:t,selection:e,tools:s}=this.state;!this.state.matches&&this.field.value.trim()&&(this.field.value=
"");let i=t.items.texts?"Search the texts":t.names.length?"Search the names":"";this.field.placeholder=i||"A point's num\
ber";let n=`${$(e.length)} point${e.length===1?"":"s"}`,o=this.field.value.trim()?"No match":"or drag around points";E(this.
count,e.length?n:o),this.note.hidden=!e.length,this.labelling.hidden=!e.length||!s.includes("label");let a=t.classes.map(
({name:c})=>_(c,24));if(`${a}`!==this.menuKey){let c=a.map((u,p)=>m("option",{value:p},u));this.menu.replaceChildren(...c,
m("option",{value:-1},"(no label)"))}this.menuKey=`${a}`,e!==this.selection&&(this.menu.value=`${this.commonestClass()}`),
this.selection=e;let l=e.slice(0,We),h=`${t.run} ${t.progress} ${e.length} ${l} ${l.map(c=>t.given[c])}`;h!==this.listKey&&
(this.listKey=h,this.list.replaceChildren(...l.map(c=>this.entry(c))),e.length>We&&this.list.append(m("li",{},`and ${$(e.
length-We)} more`)))}classOf(t){let{given:e,panels:s}=this.state.run;return e[t]>=0?e[t]:s[0].recording?j(s[0].recording,
1/0)[t]:255}commonestClass(){let{classes:t,truth:e}=this.state.run,s=t.map(()=>0);for(let i of this.state.selection.map(
n=>e?.[n]??this.classOf(n)))i in s&&s[i]++;return s.indexOf(Math.max(...s))}entry(t){let{state:e}=this,{run:s}=e,i=this.
classOf(t),n=i===255?"":B(s,i,s.given[t]>=0),o=s.truth?.[t]??i,a=o===i?[]:[m("small",{},"truly"),B(s,o)],l=it(s.items,t),
h=m("small",{},xt(s,t)),c=m("li",{},...tt(l,s.rows[t]),h,n,...a,...lt(l)),u=p=>()=>{e.hovered=p,e.redraw()};return c.addEventListener(
"pointerenter",u(t)),c.addEventListener("pointerleave",u(null)),c}};var Ve=.75,et=class r{constructor(t,e,s,i){this.theme=t,this.box=e,this.xRange=s,this.yRange=i}static filling({state:{theme:t},
width:e,height:s},i,n){let o=t.fontSize,a={left:3.4*o,top:.7*o,right:e-o,bottom:s-1.6*o};return new r(t,a,i,n)}x(t){let[
{left:e,right:s},[i,n]]=[this.box,this.xRange];return e+(t-i)/(n-i||1)*(s-e)}y(t){let[{top:e,bottom:s},[i,n]]=[this.box,
this.yRange];return s-(t-i)/(n-i||1)*(s-e)}valueAtX(t){let[{left:e,right:s},[i,n]]=[this.box,this.xRange];return i+(t-e)/
(s-e)*(n-i)}line(t){let e=t.filter(([,s])=>!Number.isNaN(s));return U(e.map(([s,i])=>[this.x(s),this.y(i)]))}paintX(t,e,s=!1){
let{theme:i,box:n,xRange:o}=this,a=i.fontSize,l=n.bottom+.85*a,h=s?o[1]-o[0]:1/0;for(let c of Mt(...o,Math.min((n.right-
n.left)/(4*a),h)))if(this.x(c)<n.right-(e?.42*e.length+1.4:0)*a){let u=$(c);t.text(u,this.x(c),l,i.muted,{align:"center",
size:Ve})}t.text(e,n.right,l,i.muted,{align:"end",size:Ve})}paintY(t,e=s=>z(s,2,this.yRange[1]<.01)){let{theme:s,box:i,yRange:n}=this,
o=(i.bottom-i.top)/(1.8*s.fontSize);for(let a of n[1]>n[0]?Mt(...n,o):[n[0]]){let l=this.y(a);t.stroke(`M${i.left} ${l}H${i.
right}`,a?s.gridLine:s.neutral),t.text(e(a),i.left-6,l,s.muted,{align:"end",size:Ve})}}paintTitle(t,e,s=!1){let{theme:i,
box:n}=this,o=s?n.right:n.left+4;t.text(e,o,n.top+.4*i.fontSize,i.muted,{align:s?"end":"start",halo:i.background})}};var Xe,qt=class{fill(t,e){}stroke(t,e,s=1){}mark(t,e,s,i){this.fill(K(t.shape,e,s,t.radius),i)}segments(t,e,s){for(let i=0;i<
t.length;i+=4)this.stroke(U([t.slice(i,i+2),t.slice(i+2,i+4)]),e,s)}},nt=class extends qt{constructor(t,e){super(),this.
context=t,this.font="",this.theme=e}fill(t,e){this.context.fillStyle=F(e),this.context.fill(new Path2D(t))}stroke(t,e,s=1,i=[]){
Object.assign(this.context,{strokeStyle:F(e),lineWidth:s,lineJoin:"round"}),this.context.setLineDash(i),this.context.stroke(
new Path2D(t))}text(t,e,s,i,{align:n="start",size:o=.85,bold:a=!1,halo:l}={}){let{context:h,theme:c}=this,u=`${a?600:400}\
 ${o*c.fontSize}px ${c.font}`;u!==this.font&&(h.font=u),this.font=u,Object.assign(h,{textAlign:n,textBaseline:"middle",fillStyle:F(
i)}),l!==void 0&&(Object.assign(h,{strokeStyle:F(l),lineWidth:4,lineJoin:"round"}),h.setLineDash([]),h.strokeText(t,e,s)),
h.fillText(t,e,s)}cells(t,{columns:e,rows:s},i){Xe??=Z(new OffscreenCanvas(1,1),{willReadFrequently:!0});let n=Object.assign(
Xe.canvas,{width:e,height:s}),o=new Uint8ClampedArray(t.map(a=>a|4278190080).buffer);Xe.putImageData(new ImageData(o,e),
0,0),this.context.save(),this.context.scale(1,-1),this.context.drawImage(n,i.x,-i.y-i.height,i.width,i.height),this.context.
restore()}image(t,{x:e,y:s,width:i,height:n}){this.context.drawImage(t,e,s,i,n)}},kt=class extends qt{constructor(t){super(),
this.theme=t,this.group=ht("g",{})}fill(t,e){this.group.append(ht("path",{d:t,fill:F(e)}))}stroke(t,e,s=1,i=[]){let n={"\
stroke-width":s,"stroke-dasharray":i.join(" ")||"none"};this.group.append(ht("path",{d:t,fill:"none",stroke:F(e),...n}))}text(t,e,s,i,{
align:n="start",size:o=.85,bold:a=!1,halo:l}={}){let h=ht("text",{x:e,y:s,fill:F(i),stroke:l===void 0?"none":F(l),"strok\
e-width":4,"stroke-linejoin":"round","paint-order":"stroke","font-family":this.theme.font,"font-size":o*this.theme.fontSize,
"font-weight":a?600:400,"text-anchor":n==="center"?"middle":n,"dominant-baseline":"central"});h.textContent=t,this.group.
append(h)}cells(t,{columns:e,rows:s},i){let n=i.width/e;t.forEach((o,a)=>{if(o===this.theme.background)return;let[l,h]=[
i.x+a%e*n,i.y+(s-1-Math.floor(a/e))*n],c=(n+.5).toFixed(1);this.fill(`M${l.toFixed(1)} ${h.toFixed(1)}h${c}v${c}h-${c}Z`,
o)})}image(t,e){let s=t instanceof HTMLImageElement?t.src:t.toDataURL();this.group.append(ht("image",{...e,href:s,preserveAspectRatio:"\
none"}))}};function ht(r,t){let e=document.createElementNS("http://www.w3.org/2000/svg",r);for(let[s,i]of Object.entries(
t))e.setAttribute(s,`${i}`);return e}var $t=3,an=30;function jt(r,t){let e=URL.createObjectURL(r);m("a",{href:e,download:t}).click(),setTimeout(()=>URL.revokeObjectURL(
e),6e4)}function Qe({run:r},t,e){let s=r.sliders.filter(({value:n,used:o})=>o&&n!=="auto").map(({name:n,value:o})=>`${n}${o}`);
return`${["gsvis",...[r.name.replace(/\.\w+$/,""),...t].map(n=>(n.toLowerCase().match(/[\p{L}\p{N}]+/gu)??[]).join("-").
slice(0,an)),...s].filter(Boolean).join("-")}.${e}`}function Gs({state:r,element:t,kind:e,title:s},i){let n=[...r.root.querySelectorAll(
`.gv-${e}`)],o=n.length>1?`${n.indexOf(t)+1}`:"",a=[e,o,s.textContent,`step ${r.timeline.step}`];return Qe(r,a,i)}function Lt(r){
return Math.round(2*r.state.theme.fontSize)}function Ye(r,t){let{background:e,foreground:s,muted:i}=r.state.theme,n=Lt(r);
t.fill(`M0 ${-n}H${r.width}V0H0Z`,e),t.text(r.title.textContent,8,-n/2,s,{size:1,bold:!0}),t.text(r.status.textContent,r.
width-8,-n/2,i,{align:"end"})}function Us(r,t){r.clear(t),r.paint(t),Ye(r,t)}function Ks(r){let t=Lt(r),e=m("canvas",{width:$t*
r.width,height:$t*(r.height+t)}),s=Z(e);s.setTransform($t,0,0,$t,0,$t*t),Us(r,new nt(s,r.state.theme));let i=Gs(r,"png");
e.toBlob(n=>n&&jt(n,i))}function qs(r){let t=Lt(r),[e,s]=[r.width,r.height+t],i=new kt(r.state.theme);Us(r,i);let n=ht("\
svg",{width:e,height:s,viewBox:`0 ${-t} ${e} ${s}`});n.append(i.group);let o=new XMLSerializer().serializeToString(n);jt(
new Blob([o],{type:"image/svg+xml"}),Gs(r,"svg"))}var X=class{constructor(t,e){this.state=t,this.kind=e,this.width=0,this.height=0,this.ratio=1,this.drawnKey=[],this.title=
m("strong"),this.summary=m("span",{class:"gv-summary"}),this.status=m("span",{class:"gv-status"}),this.canvas=m("canvas",
{role:"img",tabindex:0}),this.context=Z(this.canvas,{willReadFrequently:!0}),this.header=m("header",{},this.status,this.
title,this.summary);let s=S(I(R.enlarge),"Enlarge this panel",()=>{D(s,this.element.classList.toggle("gv-enlarged"))});this.
actions=m("div",{class:"gv-actions"},S("PNG","Save this panel as PNG",()=>Ks(this)),S("SVG","Save this panel as SVG",()=>qs(
this)),s);let i=S(I(R.more),"Buttons of this panel",()=>{i.ariaExpanded=`${i.ariaExpanded!=="true"}`});i.className="gv-m\
ore",i.ariaExpanded="false";let n=m("div",{class:"gv-canvas"},this.canvas,i,this.actions);this.element=m("section",{class:`\
gv-figure gv-${e}`},this.header,n),new ResizeObserver(([{contentRect:o}])=>{this.width=Math.floor(o.width),this.height=Math.
floor(o.height),t.redraw()}).observe(n)}describe(t,e,s){t!==this.title.textContent&&this.canvas.setAttribute("aria-label",
t),E(this.title,t),E(this.summary,e),E(this.status,s)}cacheKey(){let{step:t,nextStep:e,fade:s}=this.state.timeline;return[
t,s&&[e,s],this.state.camera.bounds]}draw(){let{canvas:t,width:e,height:s}=this;if(e<20||s<20)return!1;this.ratio=Math.min(
devicePixelRatio,2);let i=[this.state.version,e,s,this.ratio,this.cacheKey()];if(V(i,this.drawnKey))return!0;this.drawnKey=
i;let[n,o]=[Math.round(e*this.ratio),Math.round(s*this.ratio)];return(t.width!==n||t.height!==o)&&(Object.assign(t,{width:n,
height:o}),Object.assign(t.style,{width:`${e}px`,height:`${s}px`})),this.context.setTransform(this.ratio,0,0,this.ratio,
0,0),this.paintScreen(new nt(this.context,this.state.theme)),!0}paintScreen(t){this.clear(t),this.paint(t)}clear(t){t.fill(
`M-1 -1H${this.width+1}V${this.height+1}H-1Z`,this.state.theme.background)}paint(t){}};var ln=22,Wt=class{constructor(t){this.figure=t,this.state=t.state,this.index=0,this.dragging=!1;let{canvas:e}=t;e.setAttribute(
"aria-description","Shift with \u2190 or \u2192 moves a class's stop; Shift with \u2191 or \u2193 picks another class."),
e.addEventListener("pointerdown",s=>this.down(s)),e.addEventListener("pointermove",s=>this.move(s)),e.addEventListener("\
lostpointercapture",()=>{this.dragging&&this.send(this.stepOf(this.index),!1),this.dragging=!1}),e.addEventListener("key\
down",s=>this.key(s))}get canDrag(){let{run:t,eventQueue:e}=this.state,{switches:s}=t.view;return!!e.transmit&&"stop_at"in
s&&!s.run_on}get chosen(){let t=this.state.switchValue("stop_at");return new Map(this.canDrag?t:[])}stepOf(t){let{classes:e,
stops:s,end:i}=this.state.model;return Math.min(this.chosen.get(e[t])??s[t].step,i)}markerAt({offsetX:t,offsetY:e}){let{
figure:s}=this;return!this.canDrag||!this.state.model.stops.length?void 0:s.order.flatMap(n=>{let[o,a]=s.placeOf(n,this.
stepOf(n)),l=Math.hypot(o-t,a-e);return s.standsOut(n)&&l<ln?[{index:n,distance:l}]:[]}).sort((n,o)=>n.distance-o.distance)[0]?.
index}down(t){let e=this.markerAt(t);e===void 0||t.button||(this.index=e,this.figure.canvas.setPointerCapture(t.pointerId))}move(t){
let{canvas:e,axes:s}=this.figure,i=e.hasPointerCapture(t.pointerId)&&t.buttons>0;this.dragging||=i&&(t.pointerType!=="to\
uch"||this.markerAt(t)===this.index),this.dragging?this.send(s.valueAtX(t.offsetX),!0):e.style.cursor=this.markerAt(t)===
void 0?"":"ew-resize"}key({key:t,shiftKey:e}){let{model:s,hasManyClasses:i,densityIndex:n}=this.state;if(!e||!this.canDrag||
!s.stops.length)return;(t==="ArrowUp"||t==="ArrowDown")&&this.index++,this.index=i?n:this.index%s.classes.length;let o={
ArrowLeft:-1,ArrowRight:1}[t],a=this.stepOf(this.index);o&&this.send(a+o*Math.max(.15*a,1),!1)}send(t,e){let{model:s,timeline:i}=this.
state,n=this.chosen.set(s.classes[this.index],P(Math.round(t),1,this.figure.end));i.seek(1/0),this.state.setSwitch("stop\
_at",[...n],e)}reset(){this.state.setSwitch("stop_at",[])}};var hn=[1.5,1,1,1];function cn({run:r,model:t},e){let s=_(r.classes[t.classes[e]].name,12);if(t.classes.length>2)return`\
L(${s})`;let i=e?"\u2212":"+";return s===i?`L${i}`:`L${i} (${s})`}var Vt=class extends X{constructor(t){super(t,"curves"),
this.axes=et.filling(this,[0,1],[0,1]),this.input=new Wt(this),this.more=S("Slope","Add the slope, the second difference\
 and the accuracy",()=>t.toggleLayer("bend")),this.reset=S("Reset stop","Stop at the inflection again",()=>this.input.reset()),
this.header.prepend(m("div",{class:"gv-group"},this.reset,this.more)),this.stopKey=Ct(K("ring",8,8,6),"stop"),this.key=m(
"small",{class:"gv-key"},Ct("M0 6.5h16v3H0z","steps taken"),Ct("M0 7.2h16v1.6H0z","steps not taken","var(--gv-neutral)"),
this.stopKey),this.header.after(this.key)}refresh(){let{model:t,layers:e}=this.state,s=t.average==="mean"?"L, its mean d\
ensity at other classes' stars, bends down.":"L, its median density at other classes' stars, rises fastest.";this.describe(
"Generative model: stopping curves",`A class stops where ${s}`,""),this.reset.hidden=!this.input.canDrag||!this.input.chosen.
size,D(this.more,e.has("bend")),E(this.stopKey.childNodes[1],this.input.canDrag?"stop: drag it":"stop")}cacheKey(){let{model:t,
timeline:e}=this.state;return[t,e.step,e.fade,e.index===e.last,[...this.input.chosen]]}series(t,e){let{curveSteps:s}=this.
state.model,i=s.subarray(0,H(s,this.end)+1);return Array.from(i,(n,o)=>[n,t[e*s.length+o]])}get end(){let{model:t,hasManyClasses:e,
densityIndex:s,layers:i}=this.state,n=e?t.stops.slice(s,s+1):t.stops;return!n.length||i.has("bend")&&!e?t.end:Math.max(...n.
flatMap(({end:o,step:a})=>[o,a]))}placeOf(t,e){let{curves:s,curveSteps:i}=this.state.model,[n,o]=[this.series(s,t),H(i,Math.
min(e,this.end))],[[a,l],[h,c]]=[n[o],n[o+1]??n[o]],u=l+(h>a?(c-l)*(e-a)/(h-a):0);return[this.axes.x(e),this.axes.y(u)]}get order(){
let t=[...this.state.model.classes.keys()];return[...t.filter(e=>!this.standsOut(e)),...t.filter(e=>this.standsOut(e))]}standsOut(t){
let{model:e,focusedClass:s,hasManyClasses:i,densityIndex:n}=this.state;return i?t===n:s===null||s===e.classes[t]}colourOf(t){
let{model:e,colours:s,theme:i}=this.state,n=s[e.classes[t]];return this.standsOut(t)?n:C(i.background,n,.35)}paint(t){let{
model:e,theme:s,timeline:i,layers:n}=this.state,o=et.filling(this,[0,this.end],[0,1]),{top:a,bottom:l}=o.box,h=hn.slice(
0,n.has("bend")?e.accuracy?4:3:1),c=w=>h.slice(0,w).reduce((y,b)=>y+b,0),u=w=>a+(l-a)*c(w)/c(h.length),p=(w,y)=>{let b={
...o.box,top:u(w)+(w&&.9*s.fontSize),bottom:u(w+1)};return new et(s,b,o.xRange,y)};o.paintX(t,"step",!0);let d=this.order.
filter(w=>this.standsOut(w)||!this.state.hasManyClasses);if(this.axes=p(0,[0,1.12*js(d.flatMap(w=>this.series(e.curves,w)))]),
this.axes.paintY(t),h.length>1){this.paintDifferences(t,p(1,[-.15,1]),"slope",e.slopes,d),this.paintDifferences(t,p(2,[-1,
1]),"second difference",e.bends,d),e.accuracy&&this.paintAccuracy(t,p(3,[0,1]),e.accuracy);for(let w of e.stops.length?d:
[]){let y=o.x(this.input.stepOf(w));t.stroke(`M${y} ${a}V${l}`,this.colourOf(w),1,[3,3])}}let f=i.step+i.fade*(i.nextStep-
i.step);f<=this.end&&i.index<i.last&&t.stroke(`M${o.x(f)} ${a}V${l}`,s.muted,1.2);let g=i.index<i.last?f:1/0;for(let w of d)
this.paintCurve(t,w,g);this.paintNames(t,d);for(let w of e.stops.length?d:[])this.paintStop(t,w,g)}paintCurve(t,e,s){let{
model:i,theme:n,markScale:o}=this.state,[a,l]=[this.colourOf(e),this.series(i.curves,e)],h=Math.min(s,i.stops.length?this.
input.stepOf(e):1/0);t.stroke(this.axes.line(l),C(n.background,a,.6),1.5*o),t.stroke(this.axes.line(l.filter(([c])=>c<=h)),
a,3*o)}paintNames(t,e){let{theme:s}=this.state,i=s.fontSize,n=e.map(a=>({index:a,y:this.placeOf(a,this.end)[1]})),o=this.
axes.box.bottom+.4*i;n.sort((a,l)=>l.y-a.y),n.forEach(({index:a,y:l},h)=>{let c=h===n.length-1;o=Math.min(l+(c?-.65:.75)*
i,o-i);let u=P(o,.55*i,this.height),p={align:"end",bold:!0,halo:s.background},d=cn(this.state,a);t.text(d,this.axes.box.
right,u,this.colourOf(a),p)})}paintStop(t,e,s){let{run:i,model:n,theme:o,markScale:a}=this.state,[l,h]=[this.colourOf(e),
this.input.stepOf(e)],{shape:c}=i.classes[n.classes[e]],[u,p]=this.placeOf(e,h),{byRule:d}=n.stops[e];if(h!==d){let[g,w]=this.
placeOf(e,d);t.mark({shape:"ring",radius:4.5*a},g,w,l)}if(this.input.chosen.has(n.classes[e])){let g={align:"center",halo:o.
background};t.text($(h),u,p-1.1*o.fontSize,o.foreground,g)}let f=s>=h;t.mark({shape:c,radius:6.4*a},u,p,f?o.foreground:l),
t.mark({shape:c,radius:4.6*a},u,p,f?l:o.background)}paintDifferences(t,e,s,i,n){let{theme:o}=this.state;t.stroke(`M${e.box.
left} ${e.y(0)}H${e.box.right}`,o.neutral),t.text("0",e.box.left-6,e.y(0),o.muted,{align:"end",size:.75});let[a,l]=e.yRange,
h=a===-l?.5:1;for(let c of n){let u=this.series(i,c),p=js(u)||1,d=u.map(([f,g])=>[f,Math.max(Math.sign(g)*Math.abs(g/p)**
h,a)]);t.stroke(e.line(d),this.colourOf(c),1.6)}e.paintTitle(t,s,!0)}paintAccuracy(t,e,s){let i=s.filter(([a])=>a<=this.
end),n=1/this.state.model.classes.length;e.yRange=[Math.min(n,...i.slice(-1).map(([,a])=>a)),1],e.paintY(t,a=>N(a,0));let o=i.
map(([a,l])=>[a,Math.max(l,e.yRange[0])]);t.stroke(e.line(o),this.state.theme.foreground,1.6),e.paintTitle(t,"accuracy",
!0)}};function js(r){return r.reduce((t,[,e])=>Math.max(t,Math.abs(e)||0),0)}var Ws=.3;function Vs(r,{width:t,height:e,angles:s,state:i},{columns:n,rows:o},a,l){let[h,c]=[Math.sin(s.azimuth),Math.cos(
s.azimuth)],[u,p]=[Math.sin(s.elevation),Math.cos(s.elevation)],d=Math.hypot(n,o),f=Math.min(1.02*t/d,1.15*e/(d*(u+Ws*p))),
g=(M,A)=>(M-n/2)*h+(A-o/2)*c,w=(M,A,k=a[A*n+M])=>[t/2+f*((M-n/2)*c-(A-o/2)*h),e/2-f*(g(M,A)*u+(k/255-.05)*Ws*d*p)],{theme:y}=i,
b=C(y.background,y.foreground,.04),x=[w(0,0,0),w(n-1,0,0),w(n-1,o-1,0),w(0,o-1,0)];r.fill(`${U(x)}Z`,b),r.stroke(`${U(x)}\
Z`,y.neutral);let v=[];for(let M=0;M<o-1;M++)for(let A=0;A<n-1;A++){let k=M*n+A,O=[a[k],a[k+1],a[k+n+1],a[k+n]];Math.max(
...O)>1&&v.push({column:A,row:M,z:O,depth:g(A,M)})}for(let{column:M,row:A,z:k}of v.sort((O,L)=>L.depth-O.depth)){let O=(k[0]+
k[3]-k[1]-k[2])*c-(k[0]+k[1]-k[2]-k[3])*h,L=l[k[0]+k[1]+k[2]+k[3]>>2],Q=C(L,O>0?0:16777215,Math.min(Math.abs(O)/300,.3)),
Y=`${U([w(M,A),w(M+1,A),w(M+1,A+1),w(M,A+1)])}Z`;r.fill(Y,Q),r.stroke(Y,C(Q,0,.08),.6)}}var ct=class{constructor([t,e,s,i],n,o,a=0){this.width=n,this.height=o,this.scale=Math.min(n/(s-t),Math.max(o-a,1)/(i-e)),
this.centre=[(t+s)/2,(e+i+a/(this.scale||1))/2]}x(t){return this.width/2+(t-this.centre[0])*this.scale}y(t){return this.
height/2-(t-this.centre[1])*this.scale}toData([t,e]){let{centre:s,width:i,height:n,scale:o}=this;return[s[0]+(t-i/2)/o,s[1]-
(e-n/2)/o]}boxOf({left:t,bottom:e,cell:s,columns:i,rows:n}){let o=s*this.scale;return{x:this.x(t),y:this.y(e+n*s),width:i*
o,height:n*o}}},un=[1,33,800];function Xs({deltaY:r,deltaMode:t,ctrlKey:e}){let s=r*un[t];return Math.exp(e?-P(s,-25,25)/
100:-s/600)}var Xt=class{constructor(){this.dataBounds=[0,0,1,1],this.userBounds=null}get bounds(){return this.userBounds??
this.dataBounds}get zoom(){return(this.dataBounds[2]-this.dataBounds[0])/(this.bounds[2]-this.bounds[0])}holds(t){return t.
every((e,s)=>s<2?e>=this.bounds[s]:e<=this.bounds[s])}zoomBy(t,e){let[s,i,n,o]=this.bounds,a=e??[(s+n)/2,(i+o)/2];(t>1?this.
zoom>1e3:this.zoom<.001)||this.transform((l,h)=>a[h]+(l-a[h])/t)}panBy(t){this.transform((e,s)=>e+t[s])}transform(t){this.
userBounds=this.bounds.map((e,s)=>t(e,s%2))}};var dn=500,Ze={ArrowLeft:[-20,0],ArrowRight:[20,0],ArrowUp:[0,-20],ArrowDown:[0,20]},Qt=class extends X{constructor(t,e){
super(t,"density"),this.index=0,this.angles=e,this.canvas.addEventListener("pointermove",s=>{s.buttons&&this.turn(s.movementX,
s.movementY)}),this.canvas.addEventListener("keydown",s=>{s.shiftKey&&s.key in Ze&&this.turn(Ze[s.key][0],Ze[s.key][1])})}get isSurface(){
return this.state.layers.has("surface")}turn(t,e){this.isSurface&&(this.angles.azimuth+=t/100,this.angles.elevation=P(this.
angles.elevation+e/100,.1,1.5),this.state.redraw())}cacheKey(){let{azimuth:t,elevation:e}=this.angles,{model:s,timeline:i}=this.
state;return[s,this.index,this.isSurface?[i.step,t,e]:super.cacheKey()]}draw(){let{run:t,model:e,timeline:s}=this.state,
i=e.priors[H(e.steps,s.step)][this.index],n=_(t.classes[e.classes[this.index]].name,48);return this.describe(`p(x | ${n}\
)`,"",`prior ${i.toFixed(2)}`),super.draw()}heightsAt(t){let{steps:e,classes:s,grid:i,heights:n}=this.state.model,o=i.columns*
i.rows,a=(H(e,t)*s.length+this.index)*o;return n.subarray(a,a+o)}dots(t){let{xy:e,run:{origin:s,rows:i}}=this.state,n=Math.
ceil(i.length/dn),o=i.length<100?3:1.4,a="";for(let l=0;l<i.length;l+=n){let h=Math.round(t.x(e[2*l]+s[0])),c=Math.round(
t.y(e[2*l+1]+s[1]));a+=`M${h} ${c}h${o}v${o}h-${o}Z`}return a}paint(t){let{run:e,model:s,theme:i,timeline:n,camera:o,colours:a}=this.
state,{grid:l,classes:h,stops:c}=s,u=a[h[this.index]],p=Uint32Array.from({length:256},(M,A)=>{let k=1.3*(A/255)**.6;return k<
1?C(i.background,u,k):C(u,i.foreground,k-1)}),d=this.heightsAt(n.step);if(this.isSurface)Vs(t,this,l,d,p);else{let[M,A]=[
this.heightsAt(n.nextStep),Math.round(256*n.fade)],k=new Uint32Array(d).map((Q,Y)=>vt(p[Q],p[M[Y]],A)),O=this.height-i.fontSize,
L=new ct(this.state.drawing?o.dataBounds:o.bounds,this.width,O);t.cells(k,l,L.boxOf(l)),this.height>7*i.fontSize&&t.fill(
this.dots(L),i.neutral)}let f=c[this.index],g=e.view.switches.run_on,w=g?f?.byRule:f?.step;if(!f||n.step<w)return;let y=this.
width/i.fontSize,b=`${g?"ran past":"stopped at"}${y>10?" step":""} ${$(w)}`,x=y>15&&!g?`: ${f.reason}`:"",v=this.height-
.8*i.fontSize;t.text(b+x,6,v,i.muted,{halo:i.background})}};var Yt=class{constructor(t){this.onChange=t,this.client=Math.random().toString(36).slice(2),this.count=0,this.pending=[],
this.inFlight=!1,this.awaitsPicture=!1,this.timer=0,this.details=[],this.transmit=null,this.onEvent=()=>{},this.onPointAt=
()=>{}}send(t){t.type==="set"&&(this.pending=this.pending.filter(e=>e.type!=="set"||e.name!==t.name)),this.pending.push(
{...t,number:++this.count}),this.onEvent(t),this.transmit&&!this.inFlight&&!Je(t)&&(this.inFlight=!0,this.awaitsPicture=
t.type==="set"||t.type==="label",this.awaitsPicture?this.timer=setTimeout(()=>this.flush(),250):this.flush()),this.onChange()}pendingValue(t){
return this.pending.filter(e=>e.type==="set").find(e=>e.name===t)?.value}acknowledge([t,e]=["",0]){t===this.client&&(this.
pending=this.pending.filter(s=>s.number>e||Je(s)))}onPicture(){this.awaitsPicture&&requestAnimationFrame(()=>setTimeout(
()=>this.awaitsPicture&&this.flush()))}flush(){clearTimeout(this.timer),this.awaitsPicture=!1;let t=this.pending.filter(
e=>!Je(e));this.inFlight=t.length>0,this.inFlight&&(this.transmit?.({client:this.client,events:t,details:this.details,time:Date.
now()}),this.timer=setTimeout(()=>this.flush(),2e4))}};function Je(r){return"preview"in r}var Zt=class{constructor(t,e){let s=({bounds:n})=>Math.max(n[2]-n[0],n[3]-n[1]),i=s(e)/s(t);this.from=t.xy.map(n=>n*i),this.
start=performance.now()}positions(t){let e=(performance.now()-this.start)/900;if(e>=1||t.length!==this.from.length)return null;
let s=e*e*(3-2*e);return this.from.map((i,n)=>i+s*(t[n]-i))}};var Jt=["diagnosis","suggestion","priors","eigenvectors"],ts=["edges-e","edges-g","edges-s","crossing"],Qs=["edges","dir\
ection",...ts],Ys=["edges-e","edges-g","edges-s","priors","plots","walkers","suggestion","eigenvectors"];function es(r){
return r==="bend"||Jt.includes(r)}function Zs(r){return es(r)?[...Jt,"bend"]:ts.includes(r)?ts:[]}var Ot=[.25,.5,1,2,4],pn=4,fn=2.5,te=class{constructor(){this.steps=[0],this.position=0,this.playing=!1,this.speed=1,this.
wantedStep=1/0,this.complete=!0,this.looping=!1,this.secondsAtEnd=0}get last(){return this.steps.length-1}get index(){return Math.
floor(this.position)}get step(){return this.steps[this.index]}get nextStep(){return this.steps[Math.min(this.index+1,this.
last)]}get fade(){return this.position-this.index}get framesPerSecond(){return this.speed*P(this.last/10,1,pn)}setSteps(t,e=!0){
let{fade:s}=this;this.steps=t,this.complete=e,this.position=Math.min(H(t,this.wantedStep)+s,this.last)}seek(t){this.playing=
!1,this.looping=!1,this.position=P(t,0,this.last),this.wantedStep=t>0&&t>=this.last?1/0:this.step}play(){this.index===this.
last&&this.seek(0),this.playing=this.last>0||!this.complete,this.playing||this.seek(1/0)}toggle(){this.playing?this.seek(
this.index):this.play()}changeSpeed(t){this.speed=Ot[P(Ot.indexOf(this.speed)+t,0,Ot.length-1)]}advance(t){this.position=
Math.min(this.position+t*this.framesPerSecond,this.last);let e=this.position===this.last&&this.complete;this.wantedStep=
e?1/0:this.step,this.secondsAtEnd=e?this.secondsAtEnd+t:0,e&&!this.looping?this.seek(1/0):this.secondsAtEnd>fn&&([this.position,
this.wantedStep]=[0,0])}};var St=["spray","move","erase"],mn=5e3,ss=4,ee=class{#t;constructor(t,e,s,i){this.root=t,this.redraw=s,this.refresh=i,this.
theme=e,this.colours=[],this.camera=new Xt,this.timeline=new te,this.eventQueue=new Yt(s),this.layers=new Set,this.hidden=
new Set(["equations"]),this.tool="",this.selectedClass=null,this.highlightedClass=null,this.densityClass=0,this.selection=
[],this.matches=null,this.chosenCell=null,this.openNeighbor=null,this.walkProgress=1,this.accuracyHistory=new Map,this.xy=
new Float32Array,this.glide=null,this.awaitsDrawing=!1,this.hovered=null,this.presenting=!1,this.hoverNeedsRegions=!1,this.
version=0,this.runCount=0,this.common=[]}get run(){if(!this.#t)throw new Error("The player has no run yet.");return this.#t}get model(){
if(!this.run.model)throw new Error("This run has no generative model.");return this.run.model}get spectrum(){if(!this.run.
spectrum)throw new Error("This run has no spectrum.");return this.run.spectrum}get regression(){if(!this.run.regression)
throw new Error("This run has no prior regression.");return this.run.regression}get panels(){return this.run.panels.slice(
0,this.layers.has("large")?1:void 0)}get rowName(){let{run:t,layers:e,hidden:s}=this,i=t.model||this.drawing&&t.view.densities&&
t.panels.some(o=>o.generative),n={why:t.why,find:this.tool==="find",diagnosis:e.has("diagnosis")&&t.truth,suggestion:e.has(
"suggestion"),priors:e.has("priors")&&t.regression,eigenvectors:e.has("eigenvectors")&&t.spectrum,model:i&&!s.has("model")&&
!e.has("large")};return Object.entries(n).find(([,o])=>o)?.[0]??""}get showsEdges(){return Qs.some(t=>this.layers.has(t))}get hasManyClasses(){
return this.run.classes.length>=ss}get focusedClass(){let t=this.hasManyClasses&&!this.drawing;return this.highlightedClass??
(t?this.selectedClass:null)}get densityIndex(){return Math.max(this.model.classes.indexOf(this.focusedClass??this.densityClass),
0)}get drawing(){return St.includes(this.tool)}get isDrawing(){return this.run.name.startsWith("Your drawing")}get fillsWindow(){
return this.run.view.height===null&&this.root.offsetHeight<innerHeight}get markScale(){return this.presenting?1.25:1}get tools(){
let{view:t,drawable:e}=this.run;return t.tools.flatMap(s=>s!=="draw"?[s]:e?St:[])}setRun(t,e){let s=this.#t,{why:i=s?.why??
null,suggestion:n=s?.suggestion??null}=t,o={...t,given:t.given.slice(),why:i,suggestion:n};this.#t=o,this.runCount++,this.
showPendingLabels(),this.timeline.setSteps(o.steps,!o.progress),this.tools.includes(this.tool)||(this.tool=this.tools[0]??
""),this.selectedClass!==null&&this.selectedClass>=o.classes.length&&(this.selectedClass=null),this.hovered!==null&&this.
hovered>=o.rows.length&&(this.hovered=null);let a=o.view.reset_key!==s?.view.reset_key;this.followPoints(s,a,e),Js(o)!==
Js(s)&&(this.walkProgress=e||!i?.cards.some(({walks:h})=>h)?1:0),this.recordAccuracy(t,s);let l=`${o.view.layers}`!=`${s?.
view.layers}`;(a||l&&!this.eventQueue.pendingValue("layers"))&&(this.layers=new Set(o.view.layers)),!o.rows.length&&s?.rows.
length!==0&&this.tools.includes("spray")&&(this.tool="spray"),this.invalidateIfChanged(t.given)}showPendingLabels(){let{
run:t}=this;for(let e of this.eventQueue.pending){if(e.type==="label"&&(t.given[t.rows.indexOf(e.row)]=e.label),e.type!==
"labels")continue;let s=new Set(e.rows);t.given=t.given.map((i,n)=>s.has(t.rows[n])?e.label:i)}}followPoints(t,e,s){let{
run:i,camera:n}=this,o=i.name!==t?.name,a=o||i.pointsKey!==t?.pointsKey,l=`${i.picture} ${i.axes}`!=`${t?.picture} ${t?.
axes}`,h=!a||this.awaitsDrawing||!o&&n.holds(i.bounds);this.drawing&&h?n.userBounds=n.bounds:t&&l&&!a&&!e?(n.userBounds=
null,this.glide=s?null:new Zt(t,i)):(o||l||e||this.drawing)&&this.restart(!t,s),n.dataBounds=i.bounds,a&&([this.selection,
this.matches,this.chosenCell,this.glide]=[[],null,null,null],this.awaitsDrawing=this.eventQueue.pending.some(({type:c})=>St.
includes(c))),this.xy=this.glide?.positions(i.xy)??i.xy}invalidateIfChanged(t){let{xy:e,truth:s,classes:i,bounds:n,axes:o,
units:a,names:l,items:h,view:c,why:u,suggestion:p}=this.run,d=this.eventQueue.pending.filter(({type:g})=>g.startsWith("l\
abel")),f=[[e,s,t,d,i,n,o,a,l,h,u,p],[c.marked,c.switches.run_on,[...this.layers],this.tool,this.rowName]];V(f,this.common)||
this.version++,this.common=f}restart(t,e){let{start:s,height:i}=this.run.view;this.camera.userBounds=null,this.timeline.
seek(s==="first"?0:1/0),s==="play"&&!e&&this.timeline.play(),this.timeline.looping=t&&this.timeline.playing&&!i}recordAccuracy({
withoutLabels:t,panels:e,given:s},i){if(t!==i?.withoutLabels&&this.accuracyHistory.clear(),e.some(({waiting:o,recording:a})=>o||
a?.computedStep!==null))return;let n=e.map(({recording:o})=>o?.accuracies.at(-1)??Number.NaN);this.accuracyHistory.set(s.
filter(o=>o>=0).length,n)}label(t,e){let{given:s,rows:i}=this.run;for(let n of t)s[n]=e;this.common=[],this.eventQueue.send(
t.length===1?{type:"label",row:i[t[0]],label:e}:{type:"labels",rows:t.map(n=>i[n]),label:e}),this.changed()}select(t){this.
selection=t,this.changed()}nextLabel(t){let{run:e,selectedClass:s}=this,i=e.given[t];if(s!==null)return i===s?-1:s;let n=e.
truth?.[t]??0,o=(i+1)%e.classes.length;return i<0?n:o===n?-1:o}chooseTool(t){this.drawing&&!St.includes(t)&&(this.run.truth&&
(this.selectedClass=null),this.camera.userBounds=null),this.tool=t,this.run.why&&this.eventQueue.send({type:"select",row:null}),
this.changed()}offers(t){return!Ys.includes(t)||this.eventQueue.transmit!==null||this.run.details.includes(t)}toggleLayer(t){
let{layers:e}=this;if(!e.delete(t)){for(let s of Zs(t))e.delete(s);e.add(t),t==="walkers"&&(this.walkProgress=0),t==="wa\
lkers"&&!this.run.why&&this.tools.includes("why")&&this.chooseTool("why"),es(t)&&this.makeRoomForRow()}this.eventQueue.send(
{type:"set",name:"layers",value:[...e]}),this.changed()}toggleModel(){if(this.rowName==="model")this.hidden.add("model");else{
this.hidden.delete("model"),this.makeRoomForRow();for(let t of[...Jt,"large"])this.layers.has(t)&&this.toggleLayer(t)}this.
changed()}makeRoomForRow(){this.tool==="find"?this.chooseTool(this.tools[0]):this.run.why&&this.eventQueue.send({type:"s\
elect",row:null})}switchValue(t){return this.eventQueue.pendingValue(t)??this.run.view.switches[t]}setSwitch(t,e,s=!1){this.
eventQueue.send({type:"set",name:t,value:e,...s&&{preview:s}}),this.refresh()}togglePart(t){this.hidden.delete(t)||this.
hidden.add(t),this.changed()}changed(){this.version++,this.requestDetails(),this.refresh()}setOverEmptySpace(t){let{drawable:e,
rows:s}=this.run;this.hoverNeedsRegions=t&&e&&!this.drawing&&s.length<=mn,this.requestDetails()}requestDetails(){let{eventQueue:t,
run:e,layers:s}=this;t.details=[...s,...this.hoverNeedsRegions?["regions"]:[]],t.transmit&&t.details.some(n=>!e.details.
includes(n))&&this.askAgain()}askAgain(){let{eventQueue:t}=this;t.pending.some(({type:e})=>e==="details")||t.send({type:"\
details"})}};function Js(r){return`${r?.why?.point.row} ${r?.why?.cards.map(({walks:t})=>t?.ended.at(-1))}`}var se=class extends q{constructor(t){super(t,"model");let e={azimuth:.4,elevation:.7},s=Array.from({length:ss-1},()=>new Qt(
t,e));this.tiles=new bt(t,s,""),this.surface=S("3-D","Show the densities as surfaces; drag to turn them",()=>t.toggleLayer(
"surface")),this.menu=m("select",{"aria-label":"The class whose density is shown"}),this.menuKey="",this.menu.addEventListener(
"change",()=>{t.densityClass=Number(this.menu.value),t.selectedClass=null,t.changed()}),this.summary=m("span",{class:"gv\
-summary"});let i=[m("div",{class:"gv-group"},this.menu,this.surface),m("strong",{},"Generative model: class-conditional\
 densities"),this.summary];this.densities=J("densities",i,this.tiles.element),this.curves=new Vt(t),this.allFigures=[...s,
this.curves],this.element.append(this.densities,this.curves.element)}refresh(){let{run:t,layers:e,hasManyClasses:s}=this.
state,{model:i}=t,n=!!i&&e.has("bend")&&t.view.curves;if(this.size=n?{minWidth:34,share:.56}:{minWidth:21,share:.42},this.
element.classList.toggle("gv-with-differences",n),this.curves.element.hidden=!i||!t.view.curves,this.menu.hidden=!i||!s,
this.surface.hidden=!i,D(this.surface,e.has("surface")),E(this.summary,i?"A strong colour marks where a class is likely.":
"They appear once two classes have a labelled point."),!i)return void this.tiles.show([]);this.tiles.show(s?[this.state.
densityIndex]:[...i.classes.keys()]),this.curves.refresh();let o=i.classes.map(a=>[a,_(t.classes[a].name,30)]);`${o}`!==
this.menuKey&&this.menu.replaceChildren(...o.map(([a,l])=>m("option",{value:a},`${l}`))),this.menuKey=`${o}`,this.menu.selectedIndex=
this.state.densityIndex}};var gn="textarea, [contenteditable], [role=grid], [role=dialog], dialog, [role=listbox], [role=combobox][aria-expanded=t\
rue], select:open, .gv-body[tabindex]",wn="input:is([type=text], [type=number], :not([type])):not([role=combobox])",yn="\
[type=number], [inputmode=numeric], [inputmode=decimal], .st-key-lesson-number *",bn="[type=range], [role=slider]",ti="b\
utton, summary, select, [type=checkbox], [type=radio]",xn="[role=tab], [role=radio], [type=radio], [role=radiogroup] *",
ei="Space plays or pauses; \u2190 \u2192 Home End move along the timeline; + \u2212 change the speed; F presents; Page Down and Page Up\
 go forward and back.",ie=class{constructor(t,e){this.state=t,this.present=e,this.tabbed=!1,this.editing=null}touch({type:t,
target:e}){t==="pointerdown"&&(this.tabbed=!1),this.editing=e}press(t){t.key==="Tab"&&(this.tabbed=!0),t.key==="Enter"&&
([this.tabbed,this.editing]=[!1,null]);let e=t.target,s=this.actionOf(t);!s||t.altKey||this.isForControl(t,e)||(t.preventDefault(),
t.key!=="Escape"&&t.stopPropagation(),t.key===" "&&e.closest(ti)&&e.blur(),s(),this.state.redraw())}isForControl({key:t},e){
let{root:s,presenting:i,hovered:n,tool:o}=this.state;return s.querySelector("dialog[open]")?!0:i&&!s.contains(e)?!1:e.closest(
`:is(${gn})`)?!0:t.startsWith("Page")?!1:e.matches(wn)?/^[ fb]$/i.test(t)?!e.matches(yn):t.length===1||this.tabbed||this.
editing===e:t===" "?this.tabbed&&e.matches(ti):t.startsWith("Arrow")?e.matches("canvas")&&n!==null&&o==="move"||e.matches(
bn)||this.tabbed&&e.matches(xn):!1}actionOf({key:t,shiftKey:e,ctrlKey:s,metaKey:i}){let{timeline:n,eventQueue:o,run:a,presenting:l,
tools:h}=this.state,c=g=>()=>n.seek(n.index+g),u=g=>a.view.caption?()=>o.send({type:"page",by:g}):(l||this.state.fillsWindow)&&
c(g),p={" ":()=>n.toggle(),arrowleft:!e&&c(-1),arrowright:!e&&c(1),home:()=>n.seek(0),end:()=>n.seek(n.last),"+":()=>n.changeSpeed(
1),"=":()=>n.changeSpeed(1),"-":()=>n.changeSpeed(-1),f:()=>this.present(!l),escape:l&&(()=>this.present(!1)),pageup:u(-1),
pagedown:u(1),b:l&&(()=>n.toggle()),".":l&&(()=>n.toggle())},d=g=>(h.includes("label")||a.view.can_undo||a.view.can_redo)&&
(()=>o.send({type:g})),f={z:d(e?"redo":"undo"),y:d("redo")};return(s||i?f:p)[t?.toLowerCase()]}};var vn={"The graph":"Each point is joined to its nearest neighbours. Only the stars have a given label; at each step, sc\
ores for their classes pass one edge further.",Colour:"The class with the highest score. It is pale while that is weak o\
r uncertain.","% correct":"How many of the unlabelled points have their true class, which no method sees.","Nearest labe\
l":"The accuracy of giving each point the class of its nearest star, with no graph."},kn={"Random walkers":["why","Choos\
e Why?, click a point, and press Walkers on its card."],"Many labels":["find","Choose Find, drag around the points or se\
arch for them, and press Label all."]},Sn={Eigenvectors:"Solutions of (D \u2212 W)u = \u03BBDu, for the weights W and the degrees \
D. A small \u03BB means that u changes little along the edges. Spectral clustering splits the points by the sign of the secon\
d."};function Mn({average:r}){return{"p(x | class)":"The class-conditional density: how likely a place is for a point of\
 that class.",Prior:"The class's estimated share of all points. A point's score is prior \xD7 density.","Curves L+, L\u2212":`\
A class's ${r} density at the other classes' stars. A steep rise means that the class is spreading into another, so it s\
tops at the curve's inflection.`,Delayed:"The rule would have stopped the class before the labels had spread, so it went\
 on."}}var ne=class{constructor(t){this.state=t,this.list=m("dl"),this.element=wt("Help",this.list),this.element.classList.
add("gv-help"),this.element.addEventListener("toggle",()=>this.refresh())}refresh(){if(!this.element.open)return;let{sliders:t,
model:e}=this.state.run,s=!this.state.eventQueue.transmit,i=this.state.rowName==="eigenvectors"?Sn:e&&Mn(e),n=Object.entries(
kn).filter(([,[a]])=>this.state.tools.includes(a)),o=[...Object.entries({...vn,...i}),...n.map(([a,[,l]])=>[a,l])];this.
list.replaceChildren(...o.flatMap(([a,l])=>[m("dt",{},a),m("dd",{},l)]),...t.flatMap(({symbol:a,help:l,equation:h,stops:c})=>[
m("dt",{},m("var",{},a)),m("dd",{},l,s?` Computed for ${c.join(", ")}. `:" ",at(h??""))]),m("dt",{},"Keys"),m("dd",{},ei))}};function si({width:r,height:t,em:e},s,i,n){let o=(h,c,u)=>[1,2,3].slice(0,Math.max(s,1)).map(d=>{let f=Math.ceil(s/d),g=Math.
min(h/d/i,c/f-4.2*e),w=Math.max(1.3*i*g,24*e),y=1.3*g+4.2*e,b=u?f*y/c:n?d*w/h:1;return{score:g*Math.sqrt(Math.min(b,1)),
columns:d,beside:u,width:n&&!u?h:Math.min(h,d*w),height:Math.min(c,f*(u?1.12*g+4.2*e:y))}}).reduce((d,f)=>f.score>=d.score?
f:d);if(!n)return o(r,t,!1);let a=o(r,(1-n.share)*t,!1),l=o(r-Math.max(n.minWidth*e,.28*r),t,!0);return l.score>1.15*a.score?
l:a}var oe=class{constructor(t){this.state=t,this.drawnKey="";let{timeline:e}=t,s=i=>()=>{i(),t.redraw()};this.play=S(I(R.play),
"Play",s(()=>e.toggle())),this.play.classList.add("gv-play"),this.scrubber=m("input",{type:"range",min:0,step:1,"aria-la\
bel":"Timeline"}),this.scrubber.addEventListener("input",s(()=>e.seek(this.scrubber.valueAsNumber))),this.counter=m("spa\
n",{class:"gv-counter"}),this.speed=m("select",{"aria-label":"Speed",title:"Speed (+ and \u2212)"},...Ot.map(i=>m("optio\
n",{value:i},`${i}\xD7`))),this.speed.addEventListener("change",()=>{e.speed=Number(this.speed.value)}),this.element=m("\
div",{class:"gv-playback"},this.play,S(I(R.back),"Step back",s(()=>e.seek(e.index-1))),S(I(R.forward),"Step forward",s(()=>e.
seek(e.index+1))),this.scrubber,this.counter)}draw(){let{timeline:t,root:e}=this.state,{step:s,index:i,last:n,playing:o,
speed:a,steps:l}=t,{progress:h}=this.state.run,c=`${s} ${n} ${l[n]} ${o} ${a} ${h?.step}`;if(c===this.drawnKey)return;this.
drawnKey=c,e.dataset.playing!==`${o}`&&(this.play.replaceChildren(I(o?R.pause:R.play)),this.play.ariaLabel=o?"Pause":"Pl\
ay",this.play.title=`${this.play.ariaLabel} (Space)`),this.scrubber.max=`${n}`,this.scrubber.valueAsNumber=i,this.scrubber.
ariaValueText=`step ${s}`,this.speed.value=`${a}`,E(this.counter,n?`step ${$(s)} of ${h?"\u2026":$(l[n])}`:"");let u=h&&
H(l,h.step)/(n+1);this.scrubber.classList.toggle("gv-unfinished",u!==null),this.scrubber.style.setProperty("--computed",
`${100*(u??1)}%`);for(let p of this.element.querySelectorAll(":scope > :is(button, input)"))p.toggleAttribute("disabled",
!n);Object.assign(e.dataset,{step:s,playing:o})}};var re=class{constructor(t,e){this.root=t,this.onChange=e,this.on=!1,this.button=S("Present","Full screen, with large ty\
pe (F)",()=>this.set(!this.on)),t.addEventListener("fullscreenchange",()=>document.fullscreenElement||this.set(!1))}set(t){
t!==this.on&&(this.on=t,this.root.classList.toggle("gv-presenting",t),D(this.button,t),t?this.root.requestFullscreen?.().
catch(()=>{}):document.fullscreenElement&&document.exitFullscreen(),this.onChange())}};function ni({panels:r},t,e){t.forEach((i,n)=>{ii(i,r[n])});let s=r.find(i=>i.generative);for(let i of e)ii(i,s)}function ii({
element:r,canvas:t},e){let s=e?.recording?.computedStep??null,i=t.parentElement;r.classList.toggle("gv-waiting",!!e?.waiting),
e?.waiting?i?.setAttribute("data-progress","Computing\u2026"):s===null?i?.removeAttribute("data-progress"):i?.setAttribute(
"data-progress",`Computing step ${$(s+1)}\u2026`)}var ae=class extends q{size={minWidth:28,share:.42};constructor(t){super(t,"model gv-priors"),this.plot=new is(t),this.allFigures=
[this.plot],this.body=m("div",{class:"gv-body gv-stacks"});let e=[m("strong",{},"Class priors"),m("span",{class:"gv-summ\
ary"},"Eq. 9 counts the regression as one more label, and Bayes' rule uses the result.")];this.element.append(this.plot.
element,J("prior-table",e,this.body))}refresh(){let{run:t}=this.state,{classes:e,regression:s,labels:i,used:n,truth:o}=this.
state.regression,a=Object.entries({"The regression":s,"The labels' proportions":i,"The priors (Eq. 9)":n,...o&&{"The tru\
e proportions":o}}),l=(h,c)=>{let{name:u,colour:p}=t.classes[e[c]],d=`width:${100*h}%;--gv-hue:${p}`,f=h<.07?"":N(h,h<.14?
0:1);return m("span",{style:d,title:`${u}: ${N(h)}`},f)};this.body.replaceChildren(...a.flatMap(([h,c])=>[m("span",{},h),
m("div",{},...c.map(l))]))}},is=class extends X{constructor(t){super(t,"regression"),this.describe("Generative model: th\
e prior regression","The priors p are those for which \u03A3 p \xD7 p(x | class) best fits the degrees (Eq. 8).","")}cacheKey(){
return[this.state.regression,this.state.hovered]}paint(t){let{run:e,regression:s,theme:i,colours:n,hovered:o,markScale:a}=this.
state,{points:l,degrees:h,mixture:c}=s,[u,p]=[c,h].map(x=>1.08*Math.max(...x)),d=et.filling(this,[0,u],[0,p]);d.paintX(t,
"fitted mixture"),d.paintY(t);let g=[0,Math.min(u,p)].map(x=>[x,x]);t.stroke(d.line(g),i.muted,1.2,[4,4]);let w=e.panels.
find(x=>x.generative)?.recording,y=w?j(w,1/0):[],b=a*(l.length>600?1.4:2.2);l.forEach((x,v)=>{let[M,A,k]=[d.x(c[v]),d.y(
h[v]),y[x]],O=e.classes[k]?.shape??"circle";t.mark({shape:O,radius:b},M,A,n[k]??i.neutral),x===o&&t.mark({shape:"ring",radius:8},
M,A,i.foreground)}),d.paintTitle(t,"degree (the nearer the dashed line, the surer the priors)")}};var ns=.8,An=16,En=900;function oi(r,t,{width:e,height:s},i){let n=p=>[t.positions[2*p],t.positions[2*p+1]],o=[...r.keys()].
filter(p=>{let[d,f]=n(p);return d>=0&&d<=e&&f>=0&&f<=s});if(o.length*En>e*s)return[];let a=new Set(t.labelled),l=p=>a.has(
p)?.8*t.labelledOutline.radius:t.radius,h=o.map(p=>{let[[d,f],g]=[n(p),l(p)];return{x:d-g,y:f-g,width:2*g,height:2*g}}),
c=ns*i,u=[];for(let p of o.sort((d,f)=>+a.has(f)-+a.has(d))){let d=_(r[p],An),[[f,g],w,y]=[n(p),l(p)+2,.58*c*d.length],b=[
[f+w,g-c/2],[f-w-y,g-c/2],[f-y/2,g-w-c],[f-y/2,g+w]].map(([v,M])=>({x:v,y:M,width:y,height:c,text:d})).filter(v=>v.x>=0&&
v.x+y<=e&&v.y>=0).filter(v=>!u.some(M=>le(v,M))),x=b.find(v=>!h.some(M=>le(v,M)))??b[0];x&&u.push(x)}return u.map(({text:p,
x:d,y:f})=>({text:p,x:d,y:f+c/2}))}function le(r,t){return r.x<t.x+t.width&&t.x<r.x+r.width&&r.y<t.y+t.height&&t.y<r.y+r.
height}var os=28,Cn=22;function ri(r,t,e,{width:s,height:i},n){let o=Math.ceil(s/os)+1,a=new Map,l=Math.ceil(t.length/5e3);for(let p=0;p<
t.length;p+=l){let[d,f,g]=[e[2*p],e[2*p+1],t[p]];if(!(g in r)||d<0||d>s||f<0||f>i)continue;let y=(Math.floor(f/os)*o+Math.
floor(d/os))*r.length+g,b=a.get(y)??{label:g,count:0,x:0,y:0};a.set(y,{label:g,count:b.count+1,x:b.x+d,y:b.y+f})}let h=1.25*
n,c=new Set,u=[];for(let{label:p,count:d,x:f,y:g}of[...a.values()].sort((w,y)=>y.count-w.count)){if(c.has(p))continue;c.
add(p);let w=_(r[p],Cn),y=.48*h*w.length+6,x={x:Math.max(Math.min(f/d-y/2,s-y),0),y:g/d-1.7*h,width:y,height:h,label:p,text:w};
u.some(v=>le(x,v))||u.push(x)}return u.map(({x:p,y:d,width:f,label:g,text:w})=>({label:g,text:w,x:p+f/2,y:d+h/2}))}var ai=9e3;function rs({steps:r},t){return t**1.6*(r.length-1)}function li(r,{theme:t,walkProgress:e,markScale:s},i,n){let o=rs(
i,e),a=i.xy.length/2/i.steps.length,[l,h]=[Math.floor(o),Math.ceil(o)],c=(d,f)=>{let[g,w]=[l,h].map(y=>i.xy[2*(y*a+d)+f]);
return g+(w-g)*(o-l)},[u,p]=[3.2,2.2].map(d=>({shape:"circle",radius:d*s}));for(let d=0;d<a;d++){let[f,g]=[(6+11*e**6)*Math.
sqrt(d/a),2.4*d],w=n.x(c(d,0))+f*Math.cos(g),y=n.y(c(d,1))+f*Math.sin(g);r.mark(u,w,y,t.background),r.mark(p,w,y,t.foreground)}}
function hi(r,{steps:t,ended:e,classes:s,scores:i,count:n},o,a){let l=e[o].reduce((u,p)=>u+p,0),h=a.map(u=>{let p=s.indexOf(
u),f=[l&&e[o][p]/l,i[p]].map(g=>m("div",{},N(g),yt(g,r.classes[u].colour)));return[B(r,u,!0),...f]}),c=`step ${$(t[o])}:\
 ${$(l)} of ${$(n)} ended`;return ut("gv-shares",[c,"share of the walkers","share of the scores"],h)}function as(r,t){let{layers:e,hasManyClasses:s}=t.state;$n(r,t),Nn(r,t),e.has("names")&&Ln(r,t),s&&On(r,t),Pn(r,t),In(r,
t)}function $n(r,{state:t,marks:e,viewport:s,thumbnails:i}){e.thumbnails??=i.place(e.positions,s);let{points:n,side:o}=e.
thumbnails;if(!n.length)return;let a=e.recording&&e.coloursAt(e.recording,t.timeline.step);for(let l of n){let h=i.imageOf(
l);if(!h||t.run.given[l]>=0)continue;let[c,u]=e.positionOf(l).map(d=>Math.round(d-o/2)),p=`M${c-2} ${u-2}h${o+4}v${o+4}h${-o-
4}Z`;r.fill(p,a?.[l]??t.theme.neutral),r.image(h,{x:c,y:u,width:o,height:o})}e.paintLabelled(r)}function Ln(r,{state:{run:t,
theme:e},marks:s,viewport:i}){s.names??=oi(t.names.length?t.names:Array.from(t.rows,o=>`${o+1}`),s,i,e.fontSize);let n={
size:ns,halo:e.background};for(let{text:o,x:a,y:l}of s.names)r.text(o,a,l,e.foreground,n)}function On(r,{state:t,marks:e,
viewport:s}){let{run:i,theme:n,colours:o,timeline:a,focusedClass:l}=t,h=i.classes.some(({name:c})=>c.length>8)?.82:1.05;
e.groupNames??=ri(i.classes.map(({name:c})=>c),Tn(e,l===null?a.step:1/0),e.positions,s,h*n.fontSize);for(let{label:c,text:u,
x:p,y:d}of e.groupNames)r.text(u,p,d,C(o[c],n.foreground,.7),{align:"center",size:h,bold:!0,halo:n.background})}function Tn(r,t){
let{recording:e,state:s}=r,i=r.litAt(e,t),n=e?j(e,1/0):s.run.given;return i?Array.from(n,(o,a)=>i(a)?o:-1):n}function Pn(r,{
state:{run:t,theme:e,layers:s},marks:i}){let n=t.view.marked.map((a,l)=>({row:a,text:`${l+1}`}));s.has("suggestion")&&t.
suggestion&&n.push({row:t.suggestion.row,text:"label next"});let o=i.radius+7;for(let{row:a,text:l}of n){let h=t.rows.indexOf(
a);if(h<0)continue;let[c,u]=i.positionOf(h);r.stroke(K("circle",c,u,o),e.background,5),r.stroke(K("circle",c,u,o),e.foreground,
2.5);let p={align:"center",bold:!0,halo:e.background};r.text(l,c,u-o-.7*e.fontSize,e.foreground,p)}}function In(r,{state:{
layers:t,theme:e,showsEdges:s},panel:{rho:i,edges:n}}){let o=t.has("rho")?i:void 0;o&&ze(r,e,"\u03C1 of a point",o,0),s&&
n?.colours&&ze(r,e,`${n.colours.name} of an edge`,n.colours,o?1:0)}function Nn(r,{state:t,panel:e,viewport:s,marks:i}){let{
run:n,theme:o,colours:a,openNeighbor:l,layers:h}=t,c=n.why?.cards.find(({title:f})=>f===e.title);if(!n.why||!c)return;let u=([
f,g])=>[s.x(f),s.y(g)],[p,d]=u(n.why.point.xy);if(c.path.length>1){let f=U(c.path.map(u));r.stroke(f,o.background,7),r.stroke(
f,C(a[c.label],o.foreground,.25),3.5)}for(let{xy:f,row:g,weight:w}of c.neighbors){let y=U([[p,d],u(f)]);if(g!==l){r.stroke(
y,o.foreground,.5+2*w);continue}let[b,x]=u(f);r.stroke(y+K("circle",b,x,i.radius+4),o.accent,4)}r.stroke(K("circle",p,d,
i.radius+5),o.foreground,2),!(!h.has("walkers")||!c.walks)&&(li(r,t,c.walks,s),i.paintLabelled(r))}var he=class{constructor(t){this.state=t,this.body=m("div"),this.element=wt("",this.body),this.element.className="gv-for\
m",this.builtKey=""}refresh(t){let{state:e,element:s}=this,i=!!e.eventQueue.transmit&&"as_printed"in e.run.view.switches,
n=JSON.stringify([t,i]);if(n===this.builtKey||(this.builtKey=n,s.hidden=!t,!t))return;E(s.children[0],t.label);let o=(u,p)=>p?
m("div",{class:"gv-shown"},m("b",{},"Shown. "),u):m("div",{},u),a=t.differences.map(({step:u,printed:p,other:d,isPrinted:f})=>[
u,o(p,f),o(d,!f)]),l=!t.differences.every(({isPrinted:u})=>u),h=l?"Show as printed":`Show the ${t.otherName.toLowerCase()}\
 form`,c=S(h,h,()=>{s.open=!1,e.setSwitch("as_printed",l)});this.body.replaceChildren(ut("",["","As printed",t.otherName],
a),i?c:"")}},ce=class{constructor(t){this.state=t,this.cause=null,this.dismissed="",this.text=m("span"),this.remedy=S("",
"Change this setting; Undo brings the old one back",()=>{let{name:s,value:i}=this.cause?.remedy??{};s&&i!==void 0&&t.setSwitch(
s,i)});let e=S(I(R.close),"Dismiss the cause",()=>{this.dismissed=this.cause?.text??"",t.redraw()});this.element=m("div",
{class:"gv-cause",role:"status",hidden:""},this.text,this.remedy,e)}show(t){let{run:e,eventQueue:s,drawing:i}=this.state;
this.cause=t??null;let n=!t||i||t.text===this.dismissed;this.element.hidden!==n&&(this.element.hidden=n),t&&(E(this.text,
t.text),E(this.remedy,e.view.diagnose&&s.transmit&&t.remedy?.text||""))}};var Rn=5,_n=5,ci=7,ui=9,ls=16,Dn={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},ue=class{constructor(t,e){
this.figure=t,this.state=t.state,this.tooltip=e,this.version=0,this.pointer=null,this.press=null;let{canvas:s}=t;s.setAttribute(
"aria-description","Shift and an arrow key pick a point; Enter acts on it."),s.addEventListener("pointerdown",i=>this.down(
i)),s.addEventListener("pointermove",i=>this.move(i)),s.addEventListener("pointerup",i=>this.up(i)),s.addEventListener("\
pointercancel",()=>this.leave(!0)),s.addEventListener("pointerleave",()=>this.leave(!1)),s.addEventListener("blur",()=>this.
leave(!1)),s.addEventListener("keydown",i=>this.key(i)),s.addEventListener("wheel",i=>this.wheel(i),{passive:!1})}down(t){
if(t.button||!t.isPrimary)return;let e=[t.offsetX,t.offsetY],s=this.figure.marks.pointAt(e,t.pointerType==="touch"?20:9);
this.figure.canvas.setPointerCapture(t.pointerId),this.pointer=e,this.press={start:e,last:e,dragged:!1,point:s,points:[]},
this.extendStroke(this.press,e),this.repaint()}move(t){let{press:e,state:s,figure:i}=this;if(!t.isPrimary)return;let n=[
t.offsetX,t.offsetY],o=this.pointer??n;if(this.pointer=n,!e)this.hover(i.marks.pointAt(n,6),n);else if(e.dragged||hs(n,e.
start)>Rn){if(e.dragged=!0,this.tooltip.hide(),this.isStroke()||s.tool==="find")this.strokeTo(e,n);else if(this.pointBeingMoved===
null){let{scale:a}=i.viewport;s.camera.panBy([(o[0]-n[0])/a,(n[1]-o[1])/a])}}this.repaint()}up(t){let{press:e,pointer:s,
pointBeingMoved:i}=this;e&&(this.isStroke()?this.sendDrawing(this.stroke(e.points)):this.state.tool==="find"?this.finishLasso(
e):i!==null&&s?this.sendMove(i,s):!e.dragged&&e.point!==null?this.applyTool(e.point,t.shiftKey):!e.dragged&&this.state.tool===
"why"&&this.openEdgeAt(e.start),this.press=null,this.repaint())}leave(t){t&&(this.press=null),this.pointer=null,this.state.
hovered=null,this.state.setOverEmptySpace(!1),this.tooltip.hide(),this.repaint()}wheel(t){let{state:e,figure:s}=this,i=e.
fillsWindow&&window===window.top;(t.ctrlKey||e.presenting||i)&&(t.preventDefault(),e.camera.zoomBy(Xs(t),s.viewport.toData(
[t.offsetX,t.offsetY])),e.redraw())}key(t){let{hovered:e,tool:s}=this.state,i=Dn[t.key];if(i&&t.shiftKey)this.moveCursor(
i);else{if(e===null)return;if(i&&s==="move"){let[n,o]=this.positionOf(e);this.sendMove(e,[n+8*i[0],o+8*i[1]])}else{if(t.
key!=="Enter"&&t.key!=="Delete")return;this.isStroke()?this.sendDrawing(this.stroke([this.strokePoint(this.positionOf(e))])):
this.applyTool(e,t.key==="Delete")}}t.preventDefault(),this.repaint()}moveCursor([t,e]){let{hovered:s,run:i}=this.state,
[n,o]=s===null?[this.figure.width/2,this.figure.height/2]:this.positionOf(s),[a,l]=[s,1/0];for(let h=0;h<i.rows.length;h++){
let[c,u]=this.positionOf(h),p=(c-n)*t+(u-o)*e,d=Math.abs(p)+2*Math.abs((c-n)*e+(u-o)*t);(p>0||s===null)&&d<l&&([a,l]=[h,
d])}a!==null&&this.hover(a,this.positionOf(a))}hover(t,e){this.state.hovered=t,this.state.setOverEmptySpace(t===null),this.
figure.canvas.style.cursor=this.isStroke()?"crosshair":t===null?"":"pointer",this.tooltip.show(this.figure,t,e)}applyTool(t,e){
let{state:s}=this;s.tool==="why"&&this.explain(t,null),s.tool==="find"&&s.select([t]),s.tool==="label"&&s.run.classes.length&&
s.label([t],e?-1:s.nextLabel(t))}explain(t,e){let{state:s}=this;this.tooltip.hide(),s.openNeighbor=e===null?null:s.run.rows[e],
s.eventQueue.send({type:"select",row:s.run.rows[t]}),s.changed()}openEdgeAt([t,e]){let{edges:s}=this.figure.panel;if(!s||
!this.state.showsEdges)return;let[i,n]=[-1,_n];s.rows.forEach((o,a)=>{let[[l,h],[c,u]]=[this.positionOf(o),this.positionOf(
s.columns[a])],p=((t-l)*(c-l)+(e-h)*(u-h))/((c-l)**2+(u-h)**2),d=Math.hypot(l+p*(c-l)-t,h+p*(u-h)-e)+p/100;p>=0&&p<=1&&d<
n&&([i,n]=[a,d])}),i>=0&&this.explain(s.rows[i],s.columns[i])}finishLasso({dragged:t,point:e,points:s}){let{state:i,figure:n}=this;
if(!t)return i.select(e===null?i.matches??[]:[e]);let{viewport:o}=n,a=s.map(([l,h])=>[o.x(l),o.y(h)]);i.select((i.matches??
[...i.run.rows.keys()]).filter(l=>Ls(this.positionOf(l),a)))}sendDrawing(t){this.state.awaitsDrawing=!0,this.state.eventQueue.
send(t)}isStroke(){return this.state.tool==="spray"||this.state.tool==="erase"}get pointBeingMoved(){return this.state.tool===
"move"&&this.press?.dragged?this.press.point:null}strokeTo(t,e){for(;hs(e,t.last)>=ci;){let[s,i]=t.last,n=ci/hs(e,[s,i]);
this.extendStroke(t,[s+n*(e[0]-s),i+n*(e[1]-i)])}}extendStroke(t,e){t.last=e;let s=this.state.tool==="spray"?2:1;for(let i=0;i<
s;i++)t.points.push(this.strokePoint(e))}strokePoint([t,e]){let s=()=>this.state.tool==="spray"?ui*(Math.random()-Math.random()):
0;return this.figure.viewport.toData([t+s(),e+s()])}stroke(t){let{tool:e,selectedClass:s}=this.state,i=ls/this.figure.viewport.
scale;return{type:e==="spray"?"spray":"erase",points:t,label:s??0,radius:i}}sendMove(t,e){let{viewport:s}=this.figure;this.
sendDrawing({type:"move",from:s.toData(this.positionOf(t)),to:s.toData(e)})}positionOf(t){return this.figure.marks.positionOf(
t)}repaint(){this.version++,this.state.redraw()}paint(t){let{press:e,pointer:s,state:i}=this,{viewport:n,marks:o}=this.figure,
{theme:a,tool:l,hovered:h}=i,c=i.eventQueue.pending.filter(u=>"points"in u);e&&this.isStroke()&&c.push(this.stroke(e.points));
for(let{type:u,points:p,label:d}of c){let f=u==="spray"?o.glyphs[d]:{shape:"circle",radius:ls},g=u==="spray"?i.colours[d]:
a.background;for(let[w,y]of p)t.mark(f,n.x(w),n.y(y),g)}if(e?.dragged&&l==="find"){let u=U(e.points.map(([p,d])=>[n.x(p),
n.y(d)]));t.stroke(`${u}Z`,a.accent,2,[5,3])}else if(s&&this.isStroke())t.stroke(K("circle",...s,l==="erase"?ls:ui),a.muted);else if(h!==
null){let u=s&&this.pointBeingMoved!==null?s:this.positionOf(h);t.stroke(K("circle",...u,o.radius+4),a.foreground,1.5)}}};
function hs(r,t){return Math.hypot(r[0]-t[0],r[1]-t[1])}var ft=class{constructor(t,e,s){this.pixels=new Int32Array(t*e),this.width=t,this.height=e,this.ratio=s,this.masks=new WeakMap,
this.masksByLook=new Map,this.context=void 0}mark(t,e,s,i){let{halfSize:n,offsets:o,columns:a,coverage:l}=this.masks.get(
t)??this.addMask(t),{pixels:h,width:c,height:u,ratio:p}=this,d=Math.floor(e*p),f=Math.floor(s*p),g=Math.min(d,f,c-1-d,u-
1-f);if(!(g>=-n))return;let w=g<n,y=f*c+d;for(let b=0;b<o.length;b++){let x=y+o[b];if(w){let v=d+a[b];if(v<0||v>=c||x<0||
x>=h.length)continue}h[x]=di(h[x],i,l[b])}}segments(t,e,s){let{pixels:i,width:n,height:o,ratio:a}=this;for(let l=0;l<t.length;l+=
4){let h=Math.abs(t[l+3]-t[l+1])>Math.abs(t[l+2]-t[l]),c=a*t[l+ +h],u=a*t[l+2+ +h],p=a*t[l+ +!h],d=(a*t[l+2+ +!h]-p)/(u-
c),f=256*a*s*Math.sqrt(1+d*d)|0,g=Math.min(Math.max(c,u),h?o:n),w=h?n:1,y=h?1:n,b=256*(h?n:o);for(let x=Math.max(Math.round(
Math.min(c,u)),0)|0;x+.5<g;x++){let v=256*(p+d*(x+.5-c))-f/2;if(v<-f||v>b)continue;let M=Math.min((v|0)+f,b),A=Math.max(
v|0,0);for(let k=x*w+(A>>8)*y;A<M;k+=y){let O=Math.min((A|255)+1,M);i[k]=di(i[k],e,Math.min(O-A,255)),A=O}}}}crossFade(t,e,s){
let{pixels:i}=this,n=Math.round(256*s);i.set(t);for(let o=0;t!==e&&o<i.length;o++){if(t[o]===e[o])continue;let a=(e[o]>>>
24)*n,l=(t[o]>>>24)*(256-n)+a;i[o]=vt(t[o],e[o],(a<<8)/l|0)|l>>8<<24}}drawOn(t){let{pixels:e,width:s,height:i,ratio:n}=this;
this.context??=Z(new OffscreenCanvas(s,i),{willReadFrequently:!0}),this.context.putImageData(new ImageData(new Uint8ClampedArray(
e.buffer),s),0,0),t.drawImage(this.context.canvas,0,0,s/n,i/n)}addMask(t){let e=`${t.shape} ${t.radius}`,s=this.masksByLook.
get(e)??this.newMask(t);return this.masksByLook.size>100&&this.masksByLook.clear(),this.masksByLook.set(e,s),this.masks.
set(t,s),s}newMask(t){let e=t.radius*this.ratio,s=Math.ceil(1.4*e),i=Ps(t.shape,e),[n,o,a]=[[],[],[]];for(let l=-s;l<=s;l++)
for(let h=-s;h<=s;h++){let c=Math.min(.5-i(h,l),1);c<.08||(n.push(l*this.width+h),o.push(h),a.push(255*c))}return{halfSize:s,
offsets:Int32Array.from(n),columns:Int32Array.from(o),coverage:Uint8Array.from(a)}}};function di(r,t,e){let s=e+(((r>>>24)+
1)*(255-e)>>8);return vt(r,t,(e<<8)/s|0)|s<<24}function Bn({run:r,showsEdges:t,layers:e},{recording:s,edges:i,crossingShare:n},o){if(!s)return"";let{steps:a,endsAtLimit:l,
unreached:h,oneWay:c,overruled:u}=s,p=o===a.length-1,d=u===1?"1 star":`${$(u)} stars`;return[r.baseline!==null&&`nearest\
 label: ${N(r.baseline)}`,p&&l&&!r.progress&&"last frame: the converged result",p&&u&&`${d} outvoted by another class`,h&&
`${$(h)} unreached${c?" (edges are one-way)":""}`,t&&i?.note,e.has("crossing")&&n!==void 0&&`${N(n)} of edges between cl\
asses`].filter(Boolean).join(`
`)}var de=class extends X{constructor(t,e,s,i){super(t,"scatter"),this.index=e,this.thumbnails=i,this.viewport=new ct(t.
camera.bounds,this.width,this.height),this.marks=new Et(t,e,this.viewport),this.cache=null,this.rasteriser=new ft(0,0,1),
this.background={key:{},context:Z(new OffscreenCanvas(1,1),{willReadFrequently:!0})},this.fullName=m("span",{class:"gv-f\
ull-name"}),this.source=m("small",{class:"gv-source"}),this.form=new he(t),this.remark=m("small",{class:"gv-remark"}),this.
cause=new ce(t);let n=m("div",{class:"gv-description"},this.fullName,this.summary,this.cause.element);this.header.append(
this.form.element,this.source,n),this.canvas.after(this.remark),this.input=new ue(this,s);let o=a=>()=>{a?t.camera.zoomBy(
a):t.camera.userBounds=null,t.redraw()};this.actions.prepend(S(I(R.plus),"Zoom in",o(1.5)),S(I(R.minus),"Zoom out",o(1/1.5)),
S(I(R.home),"Show all points",o(0)))}get panel(){return this.state.run.panels[this.index]}get topMargin(){let{layers:t,theme:e}=this.
state;return["rho","edges-e","edges-g","edges-s"].some(i=>t.has(i))?2*e.fontSize:0}get frames(){let{run:t,layers:e,chosenCell:s}=this.
state;return(e.has("disagreements")||s?t.panels:[this.panel]).map(({recording:n,edges:o,rho:a,regions:l})=>[n,o,a,l])}cacheKey(){
let{hovered:t,eventQueue:e,walkProgress:s}=this.state,i=e.pending.filter(n=>"points"in n).length;return[super.cacheKey(),
this.frames,t,i,this.input.version,s]}refresh(){let{fullName:t,source:e,generative:s,failed:i,form:n}=this.panel;E(this.
fullName,t),E(this.source,e),this.form.refresh(n),this.element.classList.toggle("gv-generative",s),this.element.classList.
toggle("gv-failed",!!i)}draw(){let{state:t,panel:e}=this,{title:s,summary:i,recording:n,cause:o}=e,a=n?H(n.steps,t.timeline.
step):0,l=n?.accuracies[a]??null;return this.describe(s,i,l===null?"":`${N(l)} correct`),E(this.remark,Bn(t,e,a)),this.cause.
show(a+1===n?.steps.length?o:null),this.element.classList.toggle("gv-with-cause",!this.cause.element.hidden),this.element.
classList.toggle("gv-with-summary",!!i),super.draw()}updateCache(){let{state:t,canvas:e,panel:s}=this,i=`${e.width} ${e.
height} ${t.camera.bounds} ${this.topMargin}`,n=[t.version,i,this.frames];if(this.cache&&V(n,this.cache.key))return this.
cache;this.viewport=new ct(t.camera.bounds,this.width,this.height,this.topMargin),this.marks=new Et(t,this.index,this.viewport),
(e.width!==this.rasteriser.width||e.height!==this.rasteriser.height)&&(this.rasteriser=new ft(e.width,e.height,this.ratio)),
this.updateBackground([t.version,i,t.layers.has("regions")&&s.regions]);let o=[i,...Bs(t,s,this.marks)],a=this.cache?.graph;
return(!a||!V(o,this.cache?.inputs))&&(this.rasteriser.pixels.fill(0),qe(this.rasteriser,t,s,this.marks),a=this.rasteriser.
pixels.slice()),this.cache={key:n,inputs:o,graph:a,steps:new Map},this.cache}updateBackground(t){let{background:e,canvas:s,
ratio:i,state:n}=this;if(V(t,e.key))return;e.key=t,Object.assign(e.context.canvas,{width:s.width,height:s.height}),e.context.
scale(i,i);let o=new nt(e.context,n.theme);this.clear(o),Ke(o,n,this.panel,this.viewport)}paintScreen(t){let{graph:e,steps:s}=this.
updateCache(),{state:i,rasteriser:n}=this,{step:o,nextStep:a,fade:l}=i.timeline,h=l&&s.size?[o,a]:[o];for(let d of s.keys())
d!==o&&d!==a&&s.delete(d);let[c,u=c]=h.map(d=>{let f=s.get(d);if(f)return f;n.pixels.set(e),this.marks.paint(n,d);let g=n.
pixels.slice();return s.set(d,g),g});n.crossFade(c,u,l);let{canvas:p}=this.background.context;this.context.drawImage(p,0,
0,p.width/this.ratio,p.height/this.ratio),n.drawOn(this.context),as(t,this),this.input.paint(t)}paint(t){Ke(t,this.state,
this.panel,this.viewport),qe(t,this.state,this.panel,this.marks),this.marks.paint(t,this.state.timeline.step),as(t,this)}};var pe=class{constructor(t,e){this.state=t,this.builtKey="",this.list=m("div",{class:"gv-options"}),this.element=wt("Sho\
w",this.list,e),this.element.classList.add("gv-show")}sections(){let{state:t}=this,{run:e,layers:s,hidden:i,tools:n,eventQueue:o}=t,
a=(p,d,f="")=>t.offers(p)&&{text:d,help:f,checked:s.has(p),toggle:()=>t.toggleLayer(p)},l=(p,d)=>({text:d,help:"",checked:!i.
has(p),toggle:()=>t.togglePart(p)}),h=(p,d,f)=>{let g=!!t.switchValue(p);return o.transmit!==null&&p in e.view.switches&&
{text:d,help:f,checked:g,toggle:()=>t.setSwitch(p,!g)}},c=e.panels.some(({generative:p})=>p),u={Points:[a("rho","Colour \
by \u03C1","the Parzen density"),a("density","Density \u03C1 as a halo",e.givenGraph?"darker at a high degree":"darker w\
here dense"),e.truth&&a("errors","Errors","\u2715 where the class is wrong"),e.panels.length>1&&a("disagreements","Disag\
reements","with the other panels"),a("names",e.names.length?"Node names":"Point numbers","zoom in"),n.includes("why")&&a(
"walkers","Random walkers","then click a point"),e.drawable&&a("regions","Regions","the class of a new point")],Graph:[a(
"edges","Edges","darker where the weight is higher"),a("direction","Edge direction",e.givenGraph?"labels flow against it":
"which way scores flow"),a("edges-e","Colour by E","the distance weight"),a("edges-g","Colour by G","the density factor"),
a("edges-s","Colour by S","the normalised weight"),e.truth&&a("crossing","Between classes","in red")],Figures:[e.model&&
{text:"Densities and curves",help:"",checked:t.rowName==="model",toggle:()=>t.toggleModel()},e.model&&a("bend","Second d\
ifference","with slope and accuracy"),c&&a("priors","Prior regression"),e.truth&&a("diagnosis","Confusion matrix","click\
 a cell"),n.includes("label")&&a("suggestion","Suggest a point","to label next"),a("eigenvectors","Eigenvectors","of the\
 graph Laplacian")],Panels:[(e.panels.length>1||e.model)&&a("large","One large panel"),h("generative","Generative model",
"beside the method"),c&&h("run_on","Run past stop","classes keep spreading"),e.sliders.length>0&&a("plots","Plots under \
\u03C3, r and a")],Controls:[...e.sliders.map(({name:p,symbol:d})=>l(p,`Slider ${d}`)),e.sliders.length>0&&l("equations",
"Equations"),n.length>0&&l("tools","Tools")]};return Object.entries(u).map(([p,d])=>[p,d.flatMap(f=>f||[])])}refresh(){let t=this.
sections().filter(([,i])=>i.length),e=t.flatMap(([,i])=>i),s=`${e.map(({text:i})=>i)}`;s!==this.builtKey&&(this.builtKey=
s,this.list.replaceChildren(...t.map(([i,n])=>m("fieldset",{name:i},m("legend",{},i),...n.map(zn))))),this.list.querySelectorAll(
"input").forEach((i,n)=>{i.checked=e[n].checked,i.onchange=e[n].toggle})}};function zn({text:r,help:t}){let e=m("input",
{type:"checkbox"});return m("label",{},e,r,...t?[" ",m("small",{},t)]:[])}function cs({stops:r,autoValue:t},e){if(r.includes(e))return r.indexOf(e);let s=e==="auto"?t:e;if(s===null)return r.length>>
1;let i=r.map(n=>Math.abs((n==="auto"?t??1/0:n)-s));return i.indexOf(Math.min(...i))}function pi(r,t){let e=r.trim().toLowerCase().
replace("\u2212","-").replace(",",".");return t&&(e===""||e==="auto")?"auto":e&&Number.isFinite(Number(e))?Number(e):null}
var fe=class{constructor(t,e){this.spec=t,this.onChange=e,this.value=t.value,this.dragging=!1,this.shown=[],this.previewing=
!1,this.input=m("input",{type:"range",min:1,step:1,"aria-label":`${t.symbol}, ${t.title}`,"aria-description":t.help}),this.
field=m("input",{type:"text",class:"gv-value",inputmode:"decimal",autocomplete:"off","aria-label":`Value of ${t.symbol}`,
title:`Type a value of ${t.symbol}`}),this.isAuto=m("span",{},"(auto)"),this.auto=S("auto",`Let ${t.symbol} be chosen fr\
om the data`,()=>this.choose("auto")),this.title=m("span",{class:"gv-slider-name"});let s=m("span",{class:"gv-readout"},
"=",this.field,this.isAuto);this.element=m("div",{class:"gv-slider",title:t.help},m("div",{},m("var",{},t.symbol),s,this.
title,this.auto),this.input,at(t.equation??"")),this.listenToRange(),this.listenToField(),this.refresh(t)}listenToRange(){
let{input:t}=this,e=()=>this.spec.stops[t.valueAsNumber-1];t.addEventListener("input",()=>this.choose(e(),this.dragging)),
t.addEventListener("change",()=>this.choose(e())),t.addEventListener("pointerdown",()=>{this.dragging=!0});for(let s of[
"pointerup","pointercancel","blur"])t.addEventListener(s,()=>{this.dragging=!1,this.previewing&&this.choose(e())})}listenToField(){
let{field:t}=this;t.addEventListener("focus",()=>t.select()),t.addEventListener("input",()=>{t.setCustomValidity(""),t.style.
width=`${Math.max(t.value.length,4)+.6}ch`}),t.addEventListener("change",()=>{let e=pi(t.value,this.spec.hasAuto);e!==null&&
this.choose(e)}),t.addEventListener("keydown",({key:e})=>{if(e==="Escape")t.value=this.digits;else if(e!=="Enter")return;
let s=pi(t.value,this.spec.hasAuto)!==null;t.setCustomValidity(s?"":`${this.spec.symbol} must be a number.`),t.reportValidity()&&
t.blur()}),t.addEventListener("blur",()=>{t.setCustomValidity(""),this.show(this.value)})}get digits(){return this.value!==
"auto"?z(this.value,8):this.spec.autoValue===null?"auto":z(this.spec.autoValue)}choose(t,e=!1){let s=t!==this.value||e!==
this.previewing;this.previewing=e,this.show(t),s&&this.onChange(t,e)}show(t){this.value=t;let{spec:e,field:s,input:i,digits:n}=this;
this.isAuto.hidden=t!=="auto"||n==="auto",this.auto.hidden=!e.hasAuto||t==="auto",i.ariaValueText=this.isAuto.hidden?n:`${n}\
 (auto)`,this.dragging||(i.max=`${e.stops.length}`,i.valueAsNumber=1+cs(e,t)),document.activeElement!==s&&(s.value=n,s.style.
width=`${n.length+.6}ch`)}refresh(t){this.spec=t;let e=t.used===!1;this.element.classList.toggle("gv-unused",e),E(this.title,
e?`${t.title} (unused)`:t.title);let s=[t.value,t.stops,t.autoValue];!this.dragging&&!(t.value===this.value&&V(s,this.shown))&&
this.show(t.value),this.shown=this.dragging?[]:s}};var[us,Tt]=[200,40];function fi({title:r,ticks:t,curve:e,histogram:s},i){let n=new kt(i),o=us/s.length,a=s.map((c,u)=>`M${u*
o} ${Tt}v${-.9*Tt*c}h${.9*o}V${Tt}Z`);n.fill(a.join(""),C(i.background,i.foreground,.22));let l=Array.from(e,(c,u)=>[u*us/
(e.length-1),Tt*(1-c)]);n.stroke(U(l),i.foreground,2);let h=ht("svg",{viewBox:`0 0 ${us} ${Tt}`,preserveAspectRatio:"non\
e","aria-hidden":"true"});return h.append(n.group),m("figure",{class:"gv-slider-plot"},m("figcaption",{},at(r)),h,m("div",
{},...t.map(c=>m("span",{},c))))}var me=class{constructor(t){this.state=t,this.sliders=[],this.element=m("div",{class:"gv-sliders"})}newSlider(t){let{state:e}=this,
s=new fe(t,(i,n)=>{let{stops:o,name:a}=s.spec,l=e.eventQueue.transmit?i:o[cs(s.spec,i)];e.eventQueue.send({type:"set",name:a,
value:l,...n&&{preview:n}})});for(let i of["pointerenter","focus"])s.input.addEventListener(i,()=>e.eventQueue.onPointAt(
t.name));return s}refresh(){let{run:t,hidden:e,eventQueue:s,layers:i,theme:n}=this.state;`${t.sliders.map(({name:o})=>o)}`!=
`${this.sliders.map(({spec:o})=>o.name)}`&&(this.sliders=t.sliders.map(o=>this.newSlider(o)),this.element.classList.toggle(
"gv-many-sliders",t.sliders.length>3),this.element.replaceChildren(...this.sliders.map(({element:o})=>o))),this.element.
hidden=t.sliders.every(({name:o})=>e.has(o)),this.element.classList.toggle("gv-with-equations",!e.has("equations")),t.sliders.
forEach((o,a)=>{let l=s.pendingValue(o.name),h=this.sliders[a];h.refresh({...o,value:l??o.value}),h.element.hidden=e.has(
o.name),h.element.querySelector(".gv-slider-plot")?.remove(),o.plot&&i.has("plots")&&h.element.append(fi(o.plot,n))})}};var Fn=4,[mi,gi]=["#9048c0","#1a9850"].map(dt),ge=class extends q{constructor(t){super(t,"spectrum");let e=Array.from({length:Fn},
()=>new ds(t));this.tiles=new bt(t,e,"Show the next eigenvectors"),this.summary=m("span",{class:"gv-summary"});let s=[m(
"div",{class:"gv-group"},this.tiles.pager),m("strong",{},"Graph Laplacian: first eigenvectors"),this.summary];this.values=
new ps(t),this.allFigures=[...e,this.values],this.element.append(J("eigenvectors",s,this.tiles.element),this.values.element)}refresh(){
let{values:t,note:e}=this.state.spectrum,s=t.length;this.values.shown=this.tiles.show([...t.keys()]),this.values.element.
hidden=!s;let i=(o,a)=>m("b",{style:`color:${F(a)}`},o),n=[i("Green",gi)," is positive, ",i("purple",mi)," negative."];this.
summary.replaceChildren(...s?["The smoothest functions on the graph; no label is used. ",...n]:[],e)}},ds=class extends X{constructor(t){
super(t,"density gv-eigenvector"),this.index=0}cacheKey(){return[this.state.spectrum,this.state.camera.bounds]}draw(){let t=z(
this.state.spectrum.values[this.index],2);return this.describe(`Eigenvector ${this.index+1}`,`\u03BB = ${t}`,""),super.draw()}paintScreen(t){
let e=new ft(this.canvas.width,this.canvas.height,this.ratio);this.clear(t),this.paint(e),e.drawOn(this.context)}paint(t){
let{run:e,spectrum:s,camera:i,theme:n,markScale:o}=this.state,a=e.rows.length,l=new ct(i.bounds,this.width-6,this.height-
6),h=a/Math.max(i.zoom,1),c=P(.12*Math.sqrt(this.width*this.height)*h**-.4,.8,4),u={shape:"circle",radius:o*c},p=C(n.background,
n.foreground,.18);s.vectors.subarray(this.index*a,(this.index+1)*a).forEach((d,f)=>{t.mark(u,3+l.x(e.xy[2*f]+e.origin[0]),
3+l.y(e.xy[2*f+1]+e.origin[1]),C(p,d<128?mi:gi,(Math.abs(d-128)/127)**.7))})}},ps=class extends X{constructor(t){super(t,
"eigenvalues"),this.shown=[]}cacheKey(){return this.state.spectrum}draw(){let{components:t}=this.state.spectrum,e=t===1?
"1 component":`${$(t)} components`;return this.describe("Eigenvalues","Each connected component gives a 0.",e),super.draw()}paint(t){
let{spectrum:e,theme:s,markScale:i}=this.state,{values:n}=e,o=et.filling(this,[.5,n.length+.5],[0,1.06*n[n.length-1]]);o.
paintX(t,"",!0),o.paintY(t),o.paintTitle(t,"\u03BB"),n.forEach((a,l)=>{let h=this.shown.includes(l)?s.foreground:s.neutral;
t.mark({shape:"circle",radius:4*i},o.x(l+1),o.y(a),h)})}};var we=class extends q{constructor(t){super(t,"suggestion"),this.curve=new fs(t),this.allFigures=[this.curve],this.body=
m("div",{class:"gv-body"}),this.builtKey="";let e=[m("strong",{},"The point to label next"),m("span",{class:"gv-summary"},
"It is ringed in the picture, and chosen without the truth.")];this.element.append(J("query",e,this.body),this.curve.element)}refresh(){
let{run:t}=this.state;this.curve.element.hidden=!t.truth;let e=JSON.stringify([t.suggestion,t.classes,!t.suggestion&&t.progress]);
if(e===this.builtKey)return;this.builtKey=e;let s=this.body.contains(document.activeElement);this.body.replaceChildren(...this.
contents()),s&&this.body.querySelector("button")?.focus()}contents(){let{state:t}=this,{run:e,tools:s}=t;if(!e.suggestion)
return[e.details.includes("suggestion")&&!e.progress?"Every point has a label.":""];let{row:i,reason:n}=e.suggestion,o=e.
rows.indexOf(i),a=it(e.items,o),h=(e.truth?[e.truth[o]]:[...e.classes.keys()]).map(c=>{let u=B(e,c,!0),p=e.truth?"Give i\
t its true class, ":"Label it ";return e.truth&&u.prepend(p),S(u,p+e.classes[c].name,()=>t.label([o],c))});return[m("p",
{},...tt(a,i),m("strong",{},`${xt(e,o)}. `),n),...lt(a),m("div",{class:"gv-choices"},...s.includes("label")?h:[])]}},wi=[
[],[6,4],[2,3]],fs=class extends X{constructor(t){super(t,"learning"),this.describe("Accuracy against labels","For the l\
abels given since a setting last changed.","")}cacheKey(){return[...this.state.accuracyHistory]}paint(t){let{panels:e,theme:s,
accuracyHistory:i}=this.state,n=[...i].sort(([c],[u])=>c-u);if(!n.length)return;let[o,a]=[n[0][0],n[n.length-1][0]],l=Math.
min(...n.flatMap(([,c])=>c.filter(u=>u>=0)),.9),h=et.filling(this,[o-.3,Math.max(a+2,o+6)],[l-.08,1.005]);h.paintX(t,"la\
bels",!0),h.paintY(t,c=>N(c,0)),e.forEach(({title:c},u)=>{let p=n.map(([y,b])=>[y,b[u]]),[d,f]=[u?s.muted:s.foreground,wi[u%
wi.length]],g={shape:u?"ring":"circle",radius:u?4.5:3};t.stroke(h.line(p),d,1.8,f);for(let[y,b]of p)b>=0&&t.mark(g,h.x(y),
h.y(b),d);let w=h.box.bottom-(e.length-u-.3)*s.fontSize;t.stroke(`M${h.box.right-24} ${w}h24`,d,1.8,f),t.text(c,h.box.right-
30,w,d,{align:"end",halo:s.background})})}};var[Hn,Gn]=[22,40],yi=2,ye=class{constructor(t){this.state=t,this.source=null,this.images=new Map}place(t,{width:e,height:s}){
let{run:i,camera:n,markScale:o}=this.state,a=o*Math.min(Hn*(n.zoom/yi)**.3,Gn),l=(i.items.pictures?.bytes??i.items.greys?.
values)?.buffer;if(l!==this.source&&this.images.clear(),this.source=l,!l||n.zoom<yi)return{points:[],side:a};let h=a+5,c=Math.
ceil(e/h)+2,u=new Map,p=[-1,0,1].flatMap(d=>[-1,0,1].map(f=>d*c+f));for(let d=0;d<i.rows.length;d++){let[f,g]=[t[2*d],t[2*
d+1]],w=Math.floor(g/h)*c+Math.floor(f/h);if(f<0||f>e||g<0||g>s||u.has(w))continue;p.some(b=>{let x=u.get(w+b);return x===
void 0?!1:Math.max(Math.abs(t[2*x]-f),Math.abs(t[2*x+1]-g))<h})||u.set(w,d)}return{points:[...u.values()],side:a}}imageOf(t){
let{state:e,images:s}=this;if(!s.has(t)){let[n]=tt(it(e.run.items,t),t);n?.addEventListener("load",()=>{e.version++,e.redraw()}),
s.set(t,n)}let i=s.get(t);return i instanceof HTMLImageElement&&!i.naturalWidth?void 0:i}};var bi={label:["Label","Click a point to give, change or remove its label"],why:["Why?","Click a point or an edge to see\
 its numbers"],find:["Find","Search, or drag around points, to list them and label them at once"],spray:["Spray","Pick a\
 class in the legend, and drag to add its points"],move:["Move","Drag a point to another place"],erase:["Erase","Drag ov\
er points to remove them"]},be=class{constructor(t){this.state=t,this.legend=new Ut(t),this.tools=Object.entries(bi).map(
([e,[s,i]])=>({tool:e,element:S(s,i,()=>{t.chooseTool(e),e==="find"&&matchMedia("(pointer: fine)").matches&&t.root.querySelector(
".gv-found")?.querySelector("input")?.focus()})})),this.draw=S("Draw","Add, move or erase points",()=>t.chooseTool("spra\
y")),this.undo=S(I(R.undo),"Undo (Ctrl+Z)",()=>t.eventQueue.send({type:"undo"})),this.redo=S(I(R.redo),"Redo (Ctrl+Shift\
+Z)",()=>t.eventQueue.send({type:"redo"})),this.history=m("div",{class:"gv-group"},this.undo,this.redo),this.toolBox=m("\
div",{class:"gv-group gv-tools",role:"group","aria-label":"Tools"},this.history,...this.tools.map(({element:e})=>e),this.
draw),this.element=m("div",{class:"gv-toolbar"},this.legend.element,this.toolBox),this.hint=m("span",{class:"gv-hint",role:"\
status"})}refresh(){let{run:t,tools:e,tool:s,hidden:i,drawing:n,isDrawing:o}=this.state;this.legend.refresh(),this.toolBox.
hidden=!e.length||i.has("tools"),this.draw.hidden=!e.includes("spray")||n||o;for(let f of this.tools){let g=!this.draw.hidden&&
St.includes(f.tool);f.element.hidden=!e.includes(f.tool)||g,D(f.element,f.tool===s)}let{notes:a,can_undo:l,can_redo:h}=t.
view;this.history.hidden=!l&&!h,this.undo.disabled=!l,this.redo.disabled=!h;let{projection:c,projectionProgress:u}=t,p=u===
null?c:`Computing a t-SNE picture: ${N(u,0)}. This is the PCA.`,d=[...a,p].join(" ").trim()||(this.toolBox.hidden?"":`${bi[s][1]}\
.`);E(this.hint,d),this.hint.classList.toggle("gv-notice",a.length>0)}};var xe=class{constructor(t){this.state=t,this.element=m("div",{class:"gv-tooltip",role:"tooltip",hidden:""}),this.target=
null,this.drawnKey=""}show(t,e,s){this.target={figure:t,point:e,pixel:s}}hide(){this.target=null}draw(){let{state:t,target:e,
element:s}=this,i=e&&!t.drawing?`${t.version} ${t.runCount} ${t.timeline.step} ${e.pixel}`:"";if(i===this.drawnKey)return;
this.drawnKey=i;let n=i&&e?.figure.panel?this.lines(e):[];if(s.hidden=!n.length,!e||s.hidden)return;s.replaceChildren(...n);
let[o,a]=[e.figure.canvas,t.root].map(c=>c.getBoundingClientRect()),[l,h]=[o.left-a.left+e.pixel[0],o.top-a.top+e.pixel[1]];
s.style.left=`${P(l+16,0,a.width-s.offsetWidth)}px`,s.style.top=`${Math.min(h+18,a.height-s.offsetHeight)}px`}lines({figure:t,
point:e,pixel:s}){let{run:i,timeline:n}=this.state,{recording:o,regions:a}=t.panel;if(e===null)return a&&o?this.newPointLines(
a,o,t.viewport.toData(s)):[];if(e>=i.rows.length)return[];let l=it(i.items,e),h=[m("strong",{},xt(i,e)),...tt(l,i.rows[e]),
...lt(l)];if(i.given[e]>=0?h.push(m("div",{},"labelled ",B(i,i.given[e],!0))):i.truth&&h.push(m("div",{},"true class ",B(
i,i.truth[e]))),!o)return h;let c=H(o.steps,n.step),u=Ms(o,c,e),p=Ss(o.topScores[c*i.rows.length+e]),d=o.reached[e]?"all\
 scores are still 0":"unreached: no path from a labelled point",f=u.length?`top score ${Is(p)}`:d;return[...h,...this.bars(
u),m("small",{},f)]}newPointLines(t,e,[s,i]){let{left:n,bottom:o,cell:a,columns:l,rows:h}=t.grid,[c,u]=[Math.floor((s-n)/
a),Math.floor((i-o)/a)];if(c<0||c>=l||u<0||u>=h)return[];let p=u*l+c,d=m("strong",{},"A new point here");if(t.topClasses[p]===
255)return[d,m("small",{},"would be unreached")];let f=Pe(e,[[t.topClasses[p],t.probabilities[p]/255]]);return[d,...this.
bars(f),m("small",{},"by the final model")]}bars(t){let{run:e}=this.state;return t.map(([s,i])=>Fs(B(e,s),i,e.classes[s].
colour))}};var Un={signature:"GIF",version:"89a",trailer:59,extensionIntroducer:33,applicationExtensionLabel:255,graphicControlExtensionLabel:249,
imageSeparator:44,signatureSize:3,versionSize:3,globalColorTableFlagMask:128,colorResolutionMask:112,sortFlagMask:8,globalColorTableSizeMask:7,
applicationIdentifierSize:8,applicationAuthCodeSize:3,disposalMethodMask:28,userInputFlagMask:2,transparentColorFlagMask:1,
localColorTableFlagMask:128,interlaceFlagMask:64,idSortFlagMask:32,localColorTableSizeMask:7};function Si(r=256){let t=0,
e=new Uint8Array(r);return{get buffer(){return e.buffer},reset(){t=0},bytesView(){return e.subarray(0,t)},bytes(){return e.
slice(0,t)},writeByte(i){s(t+1),e[t]=i,t++},writeBytes(i,n=0,o=i.length){s(t+o);for(let a=0;a<o;a++)e[t++]=i[a+n]},writeBytesView(i,n=0,o=i.
byteLength){s(t+o),e.set(i.subarray(n,n+o),t),t+=o}};function s(i){var n=e.length;if(n>=i)return;var o=1024*1024;i=Math.
max(i,n*(n<o?2:1.125)>>>0),n!=0&&(i=Math.max(i,256));let a=e;e=new Uint8Array(i),t>0&&e.set(a.subarray(0,t),0)}}var ms=12,
xi=5003,Kn=[0,1,3,7,15,31,63,127,255,511,1023,2047,4095,8191,16383,32767,65535];function qn(r,t,e,s,i=Si(512),n=new Uint8Array(
256),o=new Int32Array(xi),a=new Int32Array(xi)){let l=o.length,h=Math.max(2,s);n.fill(0),a.fill(0),o.fill(-1);let c=0,u=0,
p=h+1,d=p,f=!1,g=d,w=(1<<g)-1,y=1<<p-1,b=y+1,x=y+2,v=0,M=e[0],A=0;for(let L=l;L<65536;L*=2)++A;A=8-A,i.writeByte(h),O(y);
let k=e.length;for(let L=1;L<k;L++)t:{let Q=e[L],Y=(Q<<ms)+M,G=Q<<A^M;if(o[G]===Y){M=a[G];break t}let Le=G===0?1:l-G;for(;o[G]>=
0;)if(G-=Le,G<0&&(G+=l),o[G]===Y){M=a[G];break t}O(M),M=Q,x<1<<ms?(a[G]=x++,o[G]=Y):(o.fill(-1),x=y+2,f=!0,O(y))}return O(
M),O(b),i.writeByte(0),i.bytesView();function O(L){for(c&=Kn[u],u>0?c|=L<<u:c=L,u+=g;u>=8;)n[v++]=c&255,v>=254&&(i.writeByte(
v),i.writeBytesView(n,0,v),v=0),c>>=8,u-=8;if((x>w||f)&&(f?(g=d,w=(1<<g)-1,f=!1):(++g,w=g===ms?1<<g:(1<<g)-1)),L==b){for(;u>
0;)n[v++]=c&255,v>=254&&(i.writeByte(v),i.writeBytesView(n,0,v),v=0),c>>=8,u-=8;v>0&&(i.writeByte(v),i.writeBytesView(n,
0,v),v=0)}}}var jn=qn;function Mi(r,t,e){return r<<8&63488|t<<2&992|e>>3}function Ai(r,t,e,s){return r>>4|t&240|(e&240)<<
4|(s&240)<<8}function Ei(r,t,e){return r>>4<<8|t&240|e>>4}function ve(r,t,e){return r<t?t:r>e?e:r}function Pt(r){return r*
r}function vi(r,t,e){var s=0,i=1e100;let n=r[t],o=n.cnt,a=n.ac,l=n.rc,h=n.gc,c=n.bc;for(var u=n.fw;u!=0;u=r[u].fw){let d=r[u],
f=d.cnt,g=o*f/(o+f);if(!(g>=i)){var p=0;e&&(p+=g*Pt(d.ac-a),p>=i)||(p+=g*Pt(d.rc-l),!(p>=i)&&(p+=g*Pt(d.gc-h),!(p>=i)&&(p+=
g*Pt(d.bc-c),!(p>=i)&&(i=p,s=u))))}}n.err=i,n.nn=s}function gs(){return{ac:0,rc:0,gc:0,bc:0,cnt:0,nn:0,fw:0,bk:0,tm:0,mtm:0,
err:0}}function Wn(r,t){let e=t==="rgb444"?4096:65536,s=new Array(e),i=r.length;if(t==="rgba4444")for(let n=0;n<i;++n){let o=r[n],
a=o>>24&255,l=o>>16&255,h=o>>8&255,c=o&255,u=Ai(c,h,l,a),p=u in s?s[u]:s[u]=gs();p.rc+=c,p.gc+=h,p.bc+=l,p.ac+=a,p.cnt++}else if(t===
"rgb444")for(let n=0;n<i;++n){let o=r[n],a=o>>16&255,l=o>>8&255,h=o&255,c=Ei(h,l,a),u=c in s?s[c]:s[c]=gs();u.rc+=h,u.gc+=
l,u.bc+=a,u.cnt++}else for(let n=0;n<i;++n){let o=r[n],a=o>>16&255,l=o>>8&255,h=o&255,c=Mi(h,l,a),u=c in s?s[c]:s[c]=gs();
u.rc+=h,u.gc+=l,u.bc+=a,u.cnt++}return s}function Ci(r,t,e={}){let{format:s="rgb565",clearAlpha:i=!0,clearAlphaColor:n=0,
clearAlphaThreshold:o=0,oneBitAlpha:a=!1}=e;if(!r||!r.buffer)throw new Error("quantize() expected RGBA Uint8Array data");
if(!(r instanceof Uint8Array)&&!(r instanceof Uint8ClampedArray))throw new Error("quantize() expected RGBA Uint8Array da\
ta");let l=new Uint32Array(r.buffer),h=e.useSqrt!==!1,c=s==="rgba4444",u=Wn(l,s),p=u.length,d=p-1,f=new Uint32Array(p+1);
for(var g=0,w=0;w<p;++w){let st=u[w];if(st!=null){var y=1/st.cnt;c&&(st.ac*=y),st.rc*=y,st.gc*=y,st.bc*=y,u[g++]=st}}Pt(
t)/g<.022&&(h=!1);for(var w=0;w<g-1;++w)u[w].fw=w+1,u[w+1].bk=w,h&&(u[w].cnt=Math.sqrt(u[w].cnt));h&&(u[w].cnt=Math.sqrt(
u[w].cnt));var b,x,v;for(w=0;w<g;++w){vi(u,w,!1);var M=u[w].err;for(x=++f[0];x>1&&(v=x>>1,!(u[b=f[v]].err<=M));x=v)f[x]=
b;f[x]=w}var A=g-t;for(w=0;w<A;){for(var k;;){var O=f[1];if(k=u[O],k.tm>=k.mtm&&u[k.nn].mtm<=k.tm)break;k.mtm==d?O=f[1]=
f[f[0]--]:(vi(u,O,!1),k.tm=w);var M=u[O].err;for(x=1;(v=x+x)<=f[0]&&(v<f[0]&&u[f[v]].err>u[f[v+1]].err&&v++,!(M<=u[b=f[v]].
err));x=v)f[x]=b;f[x]=O}var L=u[k.nn],Q=k.cnt,Y=L.cnt,y=1/(Q+Y);c&&(k.ac=y*(Q*k.ac+Y*L.ac)),k.rc=y*(Q*k.rc+Y*L.rc),k.gc=
y*(Q*k.gc+Y*L.gc),k.bc=y*(Q*k.bc+Y*L.bc),k.cnt+=L.cnt,k.mtm=++w,u[L.bk].fw=L.fw,u[L.fw].bk=L.bk,L.mtm=d}let G=[];var Le=0;
for(w=0;;++Le){let st=ve(Math.round(u[w].rc),0,255),Oe=ve(Math.round(u[w].gc),0,255),Te=ve(Math.round(u[w].bc),0,255),gt=255;
c&&(gt=ve(Math.round(u[w].ac),0,255),a&&(gt=gt<=(typeof a=="number"?a:127)?0:255),i&&gt<=o&&(st=Oe=Te=n,gt=0));let ks=c?
[st,Oe,Te,gt]:[st,Oe,Te];if(Vn(G,ks)||G.push(ks),(w=u[w].fw)==0)break}return G}function Vn(r,t){for(let e=0;e<r.length;e++){
let s=r[e],i=s[0]===t[0]&&s[1]===t[1]&&s[2]===t[2],n=s.length>=4&&t.length>=4?s[3]===t[3]:!0;if(i&&n)return!0}return!1}function $i(r,t,e="rgb565"){if(!r||!r.buffer)throw new Error("quantize() expected RGBA Uint8Array data");if(!(r instanceof
Uint8Array)&&!(r instanceof Uint8ClampedArray))throw new Error("quantize() expected RGBA Uint8Array data");if(t.length>256)
throw new Error("applyPalette() only works with 256 colors or less");let s=new Uint32Array(r.buffer),i=s.length,n=e==="r\
gb444"?4096:65536,o=new Uint8Array(i),a=new Array(n),l=e==="rgba4444";if(e==="rgba4444")for(let h=0;h<i;h++){let c=s[h],
u=c>>24&255,p=c>>16&255,d=c>>8&255,f=c&255,g=Ai(f,d,p,u),w=g in a?a[g]:a[g]=Xn(f,d,p,u,t);o[h]=w}else{let h=e==="rgb444"?
Ei:Mi;for(let c=0;c<i;c++){let u=s[c],p=u>>16&255,d=u>>8&255,f=u&255,g=h(f,d,p),w=g in a?a[g]:a[g]=Qn(f,d,p,t);o[c]=w}}return o}
function Xn(r,t,e,s,i){let n=0,o=1e100;for(let a=0;a<i.length;a++){let l=i[a],h=l[3],c=mt(h-s);if(c>o)continue;let u=l[0];
if(c+=mt(u-r),c>o)continue;let p=l[1];if(c+=mt(p-t),c>o)continue;let d=l[2];c+=mt(d-e),!(c>o)&&(o=c,n=a)}return n}function Qn(r,t,e,s){
let i=0,n=1e100;for(let o=0;o<s.length;o++){let a=s[o],l=a[0],h=mt(l-r);if(h>n)continue;let c=a[1];if(h+=mt(c-t),h>n)continue;
let u=a[2];h+=mt(u-e),!(h>n)&&(n=h,i=o)}return i}function mt(r){return r*r}function Li(r={}){let{initialCapacity:t=4096,auto:e=!0}=r,s=Si(t),i=5003,n=new Uint8Array(256),o=new Int32Array(i),a=new Int32Array(
i),l=!1;return{reset(){s.reset(),l=!1},finish(){s.writeByte(Un.trailer)},bytes(){return s.bytes()},bytesView(){return s.
bytesView()},get buffer(){return s.buffer},get stream(){return s},writeHeader:h,writeFrame(c,u,p,d={}){let{transparent:f=!1,
transparentIndex:g=0,delay:w=0,palette:y=null,repeat:b=0,colorDepth:x=8,dispose:v=-1}=d,M=!1;if(e?l||(M=!0,h(),l=!0):M=!!d.
first,u=Math.max(0,Math.floor(u)),p=Math.max(0,Math.floor(p)),M){if(!y)throw new Error("First frame must include a { pal\
ette } option");Zn(s,u,p,y,x),ki(s,y),b>=0&&Jn(s,b)}let A=Math.round(w/10);Yn(s,v,A,f,g);let k=!!y&&!M;to(s,u,p,k?y:null),
k&&ki(s,y),eo(s,c,u,p,x,n,o,a)}};function h(){Oi(s,"GIF89a")}}function Yn(r,t,e,s,i){r.writeByte(33),r.writeByte(249),r.
writeByte(4),i<0&&(i=0,s=!1);var n,o;s?(n=1,o=2):(n=0,o=0),t>=0&&(o=t&7),o<<=2,r.writeByte(0|o|0|n),pt(r,e),r.writeByte(
i||0),r.writeByte(0)}function Zn(r,t,e,s,i=8){let n=1,o=0,a=ws(s.length)-1,l=n<<7|i-1<<4|o<<3|a;pt(r,t),pt(r,e),r.writeBytes(
[l,0,0])}function Jn(r,t){r.writeByte(33),r.writeByte(255),r.writeByte(11),Oi(r,"NETSCAPE2.0"),r.writeByte(3),r.writeByte(
1),pt(r,t),r.writeByte(0)}function ki(r,t){let e=1<<ws(t.length);for(let s=0;s<e;s++){let i=[0,0,0];s<t.length&&(i=t[s]),
r.writeByte(i[0]),r.writeByte(i[1]),r.writeByte(i[2])}}function to(r,t,e,s){if(r.writeByte(44),pt(r,0),pt(r,0),pt(r,t),pt(
r,e),s){let i=0,n=0,o=ws(s.length)-1;r.writeByte(128|i|n|0|o)}else r.writeByte(0)}function eo(r,t,e,s,i=8,n,o,a){jn(e,s,
t,i,r,n,o,a)}function pt(r,t){r.writeByte(t&255),r.writeByte(t>>8&255)}function Oi(r,t){for(var e=0;e<t.length;e++)r.writeByte(
t.charCodeAt(e))}function ws(r){return Math.max(Math.ceil(Math.log2(r)),1)}var Se=r=>r.reduce((t,{length:e})=>t+e,0);function Me(r,t){return Uint8Array.from({length:t},(e,s)=>Math.floor(r/256**(t-
1-s))%256)}function It(r,t){let e=Me(Se(t),8);return e[0]=1,[Me(r,Math.ceil(r.toString(16).length/2)),e,...t]}var ot=(r,...t)=>It(
r,t.flat()),rt=(r,t)=>It(r,[Me(t,4)]),ke=(r,t)=>It(r,[new TextEncoder().encode(t)]);function so(r,t){let e=new Uint8Array(
8);return new DataView(e.buffer).setFloat64(0,t),It(r,[e])}var T={EBML:440786851,DocType:17026,DocTypeVersion:17031,DocTypeReadVersion:17029,
Segment:408125543,Info:357149030,TimestampScale:2807729,MuxingApp:19840,WritingApp:22337,Duration:17545,Tracks:374648427,
TrackEntry:174,TrackNumber:215,TrackUID:29637,TrackType:131,CodecID:134,DefaultDuration:2352003,Video:224,PixelWidth:176,
PixelHeight:186,Cues:475249515,CuePoint:187,CueTime:179,CueTrackPositions:183,CueTrack:247,CueClusterPosition:241,Cluster:524531317,
Timestamp:231,SimpleBlock:163};function Ti(r,{width:t,height:e,frameMilliseconds:s}){let i=ot(T.Info,rt(T.TimestampScale,
1e6),ke(T.MuxingApp,"gsvis"),ke(T.WritingApp,"gsvis"),so(T.Duration,r[r.length-1].milliseconds+s)),n=ot(T.TrackEntry,...[
T.TrackNumber,T.TrackUID,T.TrackType].map(u=>rt(u,1)),ke(T.CodecID,"V_VP8"),rt(T.DefaultDuration,s*1e6),ot(T.Video,rt(T.
PixelWidth,t),rt(T.PixelHeight,e))),o=[...i,...ot(T.Tracks,n)],a=[];for(let u of r)u.isKey&&a.push([]),a[a.length-1].push(
u);let l=a.map(io),h=u=>ot(T.Cues,...a.map(([{milliseconds:p}],d)=>{let f=u+Se(l.slice(0,d).flat()),g=[rt(T.CueTrack,1),
rt(T.CueClusterPosition,f)],w=rt(T.CueTime,p);return ot(T.CuePoint,w,ot(T.CueTrackPositions,...g))})),c=[T.DocTypeVersion,
T.DocTypeReadVersion].map(u=>rt(u,2));return new Blob([...ot(T.EBML,ke(T.DocType,"webm"),...c),...ot(T.Segment,o,h(Se(o)+
Se(h(0))),...l)],{type:"video/webm"})}function io(r){let t=r[0].milliseconds,e=r.map(({bytes:s,milliseconds:i,isKey:n})=>{
let o=Uint8Array.of(129,...Me(i-t,2),n?128:0);return It(T.SimpleBlock,[o,Uint8Array.from(s)])});return ot(T.Cluster,rt(T.
Timestamp,t),...e)}var Nt=60,Pi=2e3,no=100,oo=4,ys=255,bs=class{constructor(t,e){this.state=t;let s=e.filter(({canvas:h})=>h.offsetParent),
i=s.findLast(({element:h})=>h.matches(".gv-enlarged"));this.figures=i?[i]:s;let n=this.figures.map(({canvas:h})=>h.getBoundingClientRect());
this.band=Lt(s[0]);let o=Math.min(...n.map(h=>h.left)),a=Math.min(...n.map(h=>h.top))-this.band;this.boxes=n.map(h=>[h.left-
o,h.top-a,h.width,h.height]);let l=h=>2*Math.ceil(h/2);this.width=l(Math.max(...n.map(h=>h.right))-o),this.height=l(Math.
max(...n.map(h=>h.bottom))-a+this.band),this.canvas=m("canvas",{width:this.width,height:this.height}),this.context=Z(this.
canvas,{willReadFrequently:!0})}paint(t){let{context:e,width:s,height:i,band:n}=this,{timeline:o,theme:a,run:l}=this.state,
h=new nt(e,a);o.seek(t),e.fillStyle=F(a.background),e.fillRect(0,0,s,i),this.figures.forEach((d,f)=>{let[g,w,y,b]=this.boxes[f].
map(Math.round);d.draw(),e.setTransform(1,0,0,1,g,w),e.drawImage(d.canvas,0,0,y,b),Ye(d,h)}),e.resetTransform();let[c,u]=[
o.step,o.steps[o.last]].map($),p=l.sliders.map(({symbol:d,value:f})=>`${d} = ${f}`).join(", ");h.text(`Step ${c} of ${u}`,
8,i-n/2,a.foreground,{size:1}),h.text(p,s-8,i-n/2,a.muted,{align:"end"})}pixelsAt(t){return this.paint(t),this.context.getImageData(
0,0,this.width,this.height).data}};async function ro(r,t){let{width:e,height:s}=r,{last:i,framesPerSecond:n}=r.state.timeline,
o=n*Nt/1e3,a=Math.ceil(i/o+Pi/Nt),l=[],h=new VideoEncoder({output:c=>{let u=new Uint8Array(c.byteLength);c.copyTo(u);let p=Math.
round(c.timestamp/1e3);l.push({bytes:u,milliseconds:p,isKey:c.type==="key"})},error:()=>{}});try{let c=1e3/Nt;h.configure(
{codec:"vp8",width:e,height:s,framerate:c,bitrate:5*e*s});for(let u=0;u<a;u++){r.paint(Math.min(u*o,i));let p=1e3*Nt,d=new VideoFrame(
r.canvas,{timestamp:u*p,duration:p});h.encode(d,{keyFrame:u%no===0}),d.close(),h.encodeQueueSize>oo&&await new Promise(f=>h.
addEventListener("dequeue",f,{once:!0})),await t(u/a)}await h.flush()}finally{h.state!=="closed"&&h.close()}if(l.length<
a)throw new Error("The browser's encoder dropped frames.");return Ti(l,{width:e,height:s,frameMilliseconds:Nt})}async function ao(r,t){
let{width:e,height:s,state:i}=r,{last:n,framesPerSecond:o}=i.timeline,a=[0,n>>2,n>>1,n],l=new Uint8ClampedArray(a.length*
4*e*s);for(let[f,g]of a.entries())l.set(r.pixelsAt(g),f*4*e*s);if(new Uint8Array(Uint32Array.of(i.theme.background).buffer,
0,3).some((f,g)=>Math.abs(f-l[g])>8))throw new Error("The browser's privacy settings keep the page from reading its own \
picture.");let c=Ci(l,ys),u=Array.from({length:256},(f,g)=>c[g]??[0,0,0]),p=Li(),d;for(let f=0;f<=n;f++){let g=$i(r.pixelsAt(
f),c),w=g.map((y,b)=>y===d?.[b]?ys:y);p.writeFrame(w,e,s,{palette:f===0?u:null,delay:f<n?1e3/o:Pi,transparent:!0,transparentIndex:ys,
dispose:1}),d=g,await t(f/(n+1))}return p.finish(),new Blob([p.bytes()],{type:"image/gif"})}function lo(){let{port1:r,port2:t}=new MessageChannel;
return new Promise(e=>{r.onmessage=e,t.postMessage(null)})}var Ae=class{constructor(t){this.player=t,this.text=m("span",
{role:"status"}),this.bar=m("progress",{max:1}),this.close=S("Cancel","Stop saving",()=>this.dialog.close()),this.dialog=
m("dialog",{class:"gv-dialog"},this.text,this.bar,this.close),this.dialog.addEventListener("close",()=>t.root.classList.
remove("gv-exporting")),this.buttons=[S("Save video","Save the animation as a WebM video",()=>this.save("webm")),S("Save\
 GIF","Save the animation as a GIF, for slides",()=>this.save("gif"))]}async save(t){let{state:e}=this.player,{wantedStep:s,
steps:i}=e.timeline;this.show(`Saving the ${t==="gif"?"GIF":"video"}\u2026`,"Cancel"),this.buttons[0].closest("details")?.
removeAttribute("open"),this.dialog.showModal(),this.player.root.classList.add("gv-exporting");try{jt(await this.encode(
t),Qe(e,[],t)),this.dialog.close()}catch(n){this.show(`Nothing was saved. ${n instanceof Error?n.message:n}`,"Close")}e.
timeline.seek(i.includes(s)?i.indexOf(s):1/0),e.redraw()}async encode(t){let{player:e,dialog:s}=this,{state:i}=e;if(t===
"webm"&&!("VideoEncoder"in window))throw new Error("This browser encodes no video here: that takes https or localhost. S\
ave a GIF instead.");for(;s.open&&(i.run.progress||e.awaitingAnswer);)await new Promise(a=>setTimeout(a,100));let{run:n}=i.
run,o=async a=>{if(this.bar.value=a,await lo(),!s.open||!s.isConnected)throw new Error("It was cancelled.");if(i.run.run!==
n)throw new Error("The run changed meanwhile.")};return await o(0),(t==="gif"?ao:ro)(new bs(i,e.figures),o)}show(t,e){E(
this.text,t),E(this.close,e),this.bar.hidden=e==="Close",this.bar.removeAttribute("value")}};var Ee=class extends q{size={minWidth:35,share:.5};constructor(t){super(t,"why"),this.builtKey="",this.tallies=[]}refresh(){
let{run:t,panels:e,openNeighbor:s,layers:i}=this.state,{why:n}=t,o=n?.cards.filter(({title:h})=>e.some(c=>c.title===h)),
a=o?.map(h=>({...h,walks:h.walks?.ended})),l=JSON.stringify([a,n?.point,s,i.has("walkers")]);l===this.builtKey||!n||!o||
(this.builtKey=l,this.tallies=[],this.element.replaceChildren(...o.map(h=>this.card(h,n.point))))}draw(){let{run:t,walkProgress:e}=this.
state;for(let s of this.tallies){let i=Math.floor(rs(s.walks,e));i!==s.frame&&s.element.replaceChildren(hi(t,s.walks,i,s.
classes)),s.frame=i}}card(t,e){let{state:s}=this,{run:i,eventQueue:n,layers:o}=s,a=t.label<0?"no path from a labelled po\
int":N(t.probability),l=_(e.name??$(e.row+1),30),h=i.truth?.[i.rows.indexOf(e.row)]??-1,c=h>=0&&h!==t.label,u=S("Walkers",
"Release random walkers from this point",()=>s.toggleLayer("walkers"));D(u,o.has("walkers")),u.hidden=!s.offers("walkers");
let p=[...tt(e,e.row),m("strong",{},`${t.title}: ${i.givenGraph?"node":"point"} ${l} is`),B(i,t.label),m("span",{class:"\
gv-subtitle"},a,...c?[", but truly ",B(i,h)]:[]),u,S(I(R.close),"Close the explanation",()=>n.send({type:"select",row:null}))],
d=t.equations.map(({name:w,text:y})=>m("p",{},m("small",{},w),at(y))),f=m("div",{class:"gv-why-sources"},m("small",{},t.
sourcesTitle),...t.sources.map(w=>this.source(w))),g=m("div",{class:"gv-body gv-why-body",tabindex:0,role:"group","aria-\
label":`Why, by ${t.title}`},...lt(e),this.edge(t,e),this.walks(t),m("small",{},"This explains the final result, whichev\
er step the picture shows. ",t.pathNote),m("div",{class:"gv-why-columns"},this.calculation(t),f),this.neighbors(t),...d);
return J("explanation",p,g)}edge({neighbors:t,edgeColumns:e},s){let i=t.find(({row:l})=>l===this.state.openNeighbor);if(!i?.
edge.length)return"";let n=[Rt(s),Rt(i)],o=i.edge.map((l,h)=>[`i = ${n[h]}, j = ${n[1-h]}`,...l]),a=["The edge from j to\
 i",...e.map(at)];return m("div",{class:"gv-why-box"},ut("gv-why-edge",a,o))}walks({walks:t,walksNote:e,classes:s}){if(!this.
state.layers.has("walkers")||!e)return"";let i=m("div");return t&&this.tallies.push({element:i,walks:t,classes:s,frame:-1}),
m("div",{class:"gv-why-box"},i,m("small",{},e))}calculation({classes:t,calculation:e}){if(!e.length)return m("p",{},"All\
 its scores are 0, so it gets no class.");let s=t.map(n=>B(this.state.run,n)),i=e.map(({name:n,cells:o})=>[n,...o]);return ut(
"gv-why-calculation",["",...s],i)}source({label:t,point:e,count:s,width:i,text:n}){let{run:o}=this.state,a=t===null?"var\
(--muted)":o.classes[t].colour,l=t===null?m("span",{class:"gv-tag"}):B(o,t,!0);e&&l.prepend(...tt(e,e.row));let h=t===null?
`${s} others`:`${s} more`;return l.append(m("small",{},e?Rt(e):h)),m("div",{class:"gv-bar-row"},l,yt(i,a),n,...e?xs(e):[])}neighbors({
classes:t,columns:e,edgeColumns:s,neighbors:i,omittedNeighbors:n}){if(!i.length)return"";let o=s.length>0,a=t.slice(0,2).
map(h=>m("span",{},"score ",B(this.state.run,h))),l=i.map(h=>[this.name(h,o),...h.cells]);return n&&l.push([`${$(n)} mor\
e`]),ut("gv-why-neighbors",[o?"neighbour (click for its edge)":"neighbour",...e,...a],l)}name(t,e){let{state:s}=this,i=B(
s.run,t.label,t.given);if(i.prepend(...tt(t,t.row)),i.append(m("small",{},Rt(t))),!e)return m("div",{},i,...xs(t));let n=S(
i,`Open the edge to ${Rt(t)}`,()=>{s.openNeighbor=s.openNeighbor===t.row?null:t.row,s.changed()});return D(n,s.openNeighbor===
t.row),m("div",{},n,...xs(t))}};function xs(r){return r.picture?[]:lt(r)}function Rt({name:r,row:t}){return r===void 0?`\
#${t+1}`:_(r,18)}var ho=500,Ce=class{constructor(t){this.root=m("div",{class:"gv-player","data-testid":"gsvis-player",role:"region","aria\
-label":"Player"}),t.append(this.root),this.frameRequest=0,this.lastFrameTime=0,this.projectionTimer=0,this.awaitingAnswer=
!1;let e=new ee(this.root,De(this.root),()=>this.redraw(),()=>this.refresh());this.state=e,this.scatters=[],this.tooltip=
new xe(e),this.playback=new oe(e),this.thumbnails=new ye(e),this.rows={model:new se(e),priors:new ae(e),eigenvectors:new ge(
e),diagnosis:new Gt(e),suggestion:new we(e),find:new Kt(e),why:new Ee(e)};let s=new Ae(this),i=m("label",{},"Speed",this.
playback.speed),n=new pe(e,m("footer",{},i,...s.buttons)),o=new ne(e),a=new me(e),l=new be(e),h=new Ft(e);this.parts=[a,
l,n,o,h],this.presenter=new re(this.root,()=>{e.presenting=this.presenter.on,this.restyle(!0)});let c=m("div",{class:"gv\
-group"},n.element,o.element,this.presenter.button),u=m("div",{class:"gv-footer"},this.playback.element,l.hint,c);this.caption=
m("div",{class:"gv-caption"}),this.captionHtml="",this.panels=m("div",{class:"gv-panels"});let p=Object.values(this.rows).
map(({element:f})=>f);this.figureBox=m("div",{class:"gv-figures"},this.panels,...p,h.element),this.room={width:0,height:0},
new ResizeObserver(([{contentRect:f}])=>{this.room={width:f.width,height:f.height},this.restyle(),this.arrange()}).observe(
this.figureBox);let d=m("div",{class:"gv-progress",role:"progressbar","aria-label":"Computing"});this.root.append(d,this.
caption,a.element,l.element,this.figureBox,u,this.tooltip.element,s.dialog),this.addListeners()}get row(){return this.rows[this.
state.rowName]}get figures(){return[...this.scatters,...this.row?.figures??[]]}addListeners(){let t=new AbortController,
e=(i,n,o)=>{let a=l=>this.root.isConnected?o(l):t.abort();i.addEventListener(n,a,{signal:t.signal,capture:!0})},s=new ie(
this.state,i=>this.presenter.set(i));e(document,"keydown",i=>{let n=this.root.closest("[data-gv-own-keys]")??document;i instanceof
KeyboardEvent&&n.contains(i.target)&&s.press(i)});for(let i of["pointerdown","input"])e(document,i,n=>s.touch(n));e(document,
"pointerdown",({target:i})=>{for(let n of this.root.querySelectorAll("details[open]"))n.toggleAttribute("open",i instanceof
Node&&n.contains(i))});for(let i of["click","input","keydown","wheel"])e(document,i,()=>{this.state.timeline.looping=!1});
e(document.fonts,"loadingdone",()=>this.restyle(!0)),e(window,"resize",()=>this.restyle()),e(matchMedia("(prefers-color-\
scheme: dark)"),"change",()=>this.restyle())}show(t){let{state:e}=this;e.setRun(t,matchMedia("(prefers-reduced-motion: r\
educe)").matches),e.colours=e.run.classes.map(({colour:i})=>dt(i)),clearTimeout(this.projectionTimer),t.projectionProgress!==
null&&(this.projectionTimer=setTimeout(()=>this.root.isConnected&&e.askAgain(),ho)),this.captionHtml!==e.run.view.caption&&
(this.captionHtml=e.run.view.caption,this.caption.innerHTML=this.captionHtml);let{height:s}=t.view;this.root.style.setProperty(
"--gv-height",s===null?"":`${s}px`),e.requestDetails(),this.refresh()}setAwaitingAnswer(t){this.awaitingAnswer=t,t&&(this.
root.dataset.busy="true"),this.redraw()}restyle(t=!1){let e=De(this.root);!t&&V(e,this.state.theme)||(this.state.theme=e,
this.state.changed())}refresh(){let{state:t,scatters:e,row:s}=this;for(let i of e.splice(t.panels.length))i.element.remove();
for(;e.length<t.panels.length;)e.push(new de(t,e.length,this.tooltip,this.thumbnails)),this.panels.append(e[e.length-1].
element);for(let i of Object.values(this.rows))i.element.hidden=i!==s;this.figureBox.classList.toggle("gv-with-model",s?.
element.matches(".gv-model")??!1);for(let i of[...this.parts,...e,s])i?.refresh();ni(t.run,e,this.rows.model.figures),this.
root.classList.toggle("gv-drawing",t.drawing||t.tool==="find"),this.arrange(),this.redraw()}arrange(){let{camera:t,drawing:e,
theme:s,panels:i}=this.state,[n,o,a,l]=e?t.bounds:t.dataBounds,h=(a-n)/(l-o),c={...this.room,em:s.fontSize},{columns:u,beside:p,
width:d,height:f}=si(c,i.length,h,this.row?.size??null),{style:g,classList:w}=this.figureBox;w.toggle("gv-beside",p),w.toggle(
"gv-stacked",u<i.length),g.setProperty("--gv-columns",`${u}`),g.setProperty("--gv-aspect",h.toFixed(2)),g.setProperty("-\
-gv-panels-width",`${Math.floor(d)}px`),g.setProperty("--gv-panels-height",`${Math.floor(f)}px`)}redraw(){this.frameRequest||=
requestAnimationFrame(t=>this.draw(t))}draw(t){let{state:e}=this,{eventQueue:s,run:i,camera:n}=e;if(this.frameRequest=0,
!this.root.isConnected)return;let o=this.advance(this.lastFrameTime?Math.min(t-this.lastFrameTime,200):0);this.lastFrameTime=
o?t:0;let a=this.figures.filter(h=>h.draw());this.row?.draw(),this.root.classList.toggle("gv-zoomed",n.zoom>1.01),this.playback.
draw(),this.tooltip.draw();let l={busy:`${s.inFlight||this.awaitingAnswer}`,zoom:n.zoom.toFixed(2),...a.length&&!i.stale&&
{run:i.run}};for(let[h,c]of Object.entries(l))this.root.dataset[h]!==c&&(this.root.dataset[h]=c);o&&this.redraw()}advance(t){
let{state:e}=this;return e.timeline.playing&&e.timeline.advance(t/1e3),e.walkProgress=Math.min(e.walkProgress+t/ai,1),e.
glide&&(e.xy=e.glide.positions(e.run.xy)??e.run.xy,e.xy===e.run.xy&&(e.glide=null),e.version++),e.timeline.playing||e.walkProgress<
1||e.glide!==null}};var co="The full app also shows each label's part, the edges and the equations.";function Ii(r,t,e){let s=[];for(let i=0;i<
e.length;i+=2)s.push(uo(r,t,e[i],e[i+1]));return{point:Ni(r,t),cards:s}}function uo(r,t,e,s){let{labels:i,classes:n,scores:o}=e,
a=d=>{let f=d.length/i.length;return Array.from({length:f},(g,w)=>d[t*f+w])},l=a(e.likeliest),h=a(s.relativeWeights),c=a(
e.permille).map(d=>d/1e3),p=a(s.rows).slice(0,s.counts[t]).map((d,f)=>({...Ni(r,d),label:r.given[d]<0?i[d]:r.given[d],weight:h[f],
cells:[h[f]*e.largestWeights[t],...l.slice(0,2).map(g=>o[d*n.length+g])].map(g=>z(g)),edge:[]}));return{title:e.title,label:i[t],
probability:c[0],classes:l.map(d=>n[d]),calculation:i[t]<0?[]:po(e,a(o),l,c,r.given[t]>=0),columns:["weight"],neighbors:p,
omittedNeighbors:s.counts[t]-p.length,equations:[],edgeColumns:[],sourcesTitle:co,sources:[],path:[],pathNote:"",walks:null,
walksNote:""}}function po({isFixedPoint:r,priors:t},e,s,i,n){let o=(d,f)=>({name:d,cells:s.map(g=>z(f(g)))}),l=r?`Score \
= \u03A3 weight \xD7 neighbour's score${n?" + its own label's part":""}`:"Score",h=t.length?[o("Likelihood p(x | y)",d=>t[d]?
e[d]/t[d]:0),o("\xD7 Prior P(y) (Bayes' rule)",d=>t[d]),o("= Product",d=>e[d])]:[o(l,d=>e[d])],c=e.reduce((d,f)=>d+f),p=s.
every((d,f)=>Math.abs(e[d]/c-i[f])<.001)?`\xF7 ${z(c)} (sum of all) = Probability`:"Probability";return[...h,{name:p,cells:i.
map(d=>N(d))}]}function Ni({origin:r,xy:t,given:e,names:s,items:i},n){return{row:n,xy:[r[0]+t[2*n],r[1]+t[2*n+1]],given:e[n]>=
0,name:s[n],...it(i,n)}}async function _i(){return Ie("index")?.json()}function Ri({stops:r,runs:t},e){let s=Object.entries(r).reduce((i,[n,o])=>i*
o.length+o.indexOf(e[n]),0);return t[s]}var $e=class{constructor(t){this.parent=t,this.player=void 0,this.grid={start:{},
stops:{},runs:[]},this.positions={},this.shownPositions={},this.shownGrid=this.grid,this.parts=new Map,this.selectedRow=
void 0,this.requested=0,this.answered=0,this.onRun=()=>{},this.onEvent=()=>{}}open(t,e=t.start){return this.grid=t,this.
selectedRow=void 0,this.answered=this.requested,this.clearEvents(),this.request(e)}handle(t){if(t.type==="select")return this.
selectedRow=t.row,this.request(this.positions);if(t.type!=="set")return this.onEvent(t);let e=t.value;if(!this.grid.stops[t.
name]?.includes(e))return this.onEvent(t);this.request({...this.positions,[t.name]:e},t.name)}async request(t,e){let s=++this.
requested;this.positions=t,this.player?.setAwaitingAnswer(!0);let i=await this.load(t).catch(()=>null),n=s===this.requested;
s<=this.answered||!(i||n)||(this.answered=s,n&&this.clearEvents(),i?this.show(i,t):this.showFailure(),this.player?.setAwaitingAnswer(
!n),i&&n&&this.keepPartsAround(t,e))}async load(t){let e=this.selectedRow,s=n=>Promise.all(n.map(o=>this.part(o))),i=Cs(
await s(Ri(this.grid,t)));if(e===null)i.why=null;else if(e!==void 0&&i.whyParts.length){let n=(await s(i.whyParts)).map(
({fields:o})=>o);i.why=Ii(i,e,n)}return i}part(t){let e=this.parts.get(t)??Es(t);return this.parts.set(t,e),e.catch(()=>this.
parts.delete(t)),e}keepPartsAround(t,e=""){let s=this.grid.stops[e]??[],i=s.indexOf(t[e]),n=s.filter((l,h)=>Math.abs(h-i)===
1),a=[t,...n.map(l=>({...t,[e]:l}))].flatMap(l=>Ri(this.grid,l));this.parts=new Map(a.map(l=>[l,this.part(l)]))}show(t,e){
t.view={...t.view},t.sliders=t.sliders.map(s=>{let i=this.grid.stops[s.name];return{...s,stops:i,hasAuto:i.includes("aut\
o")}}),[this.shownGrid,this.shownPositions]=[this.grid,e],this.onRun(t),this.player||(this.parent.replaceChildren(),this.
player=new Ce(this.parent),this.parent.player=this.player,this.player.state.eventQueue.onEvent=s=>this.handle(s)),this.player.
show(t)}showFailure(){let t=location.protocol==="file:"?"A browser loads this site's runs only from a web server. To try\
 it here, run python -m http.server in its folder.":"This run could not be loaded. Check the connection, or reload the p\
age.";if([this.grid,this.positions]=[this.shownGrid,this.shownPositions],!this.player)this.parent.textContent=t;else{let{
run:e}=this.player.state;this.player.show({...e,view:{...e.view,alert:t,alert_key:this.requested}})}}clearEvents(){this.
player&&(this.player.state.eventQueue.pending=[])}};var fo=/^(embed|utm_\w+|\w*clid|mc_[ce]id)$/;function Di(r,{start:t,stops:e}){let s={...t},i=null,n=[];for(let[a,l]of r){
let h=l.trim().toLowerCase(),c=h==="auto"?h:Number(h||Number.NaN);a==="layers"?i=h==="none"?[]:h.split("_"):Object.hasOwn(
e,a)?(s[a]=mo(e[a],c)??t[a],s[a]!==c&&n.push(`It has no run with ${a} = ${l.slice(0,20)}, so it shows ${s[a]}.`)):fo.test(
a)||n.push(`It cannot change ${a.slice(0,20)}.`)}let o=n.length?["This site was computed beforehand.",...n].join(" "):"";
return{positions:s,layers:i,note:o}}function mo(r,t){return r.includes(t)?t:t==="auto"||!Number.isFinite(t)?void 0:r.filter(
s=>s!=="auto").sort((s,i)=>Math.abs(s-t)-Math.abs(i-t))[0]}function Bi(r,{start:t},e,s){let i=new URLSearchParams([...r].
filter(([n])=>n==="embed"));for(let[n,o]of Object.entries(e))o!==t[n]&&i.set(n,`${o}`);return s&&i.set("layers",s.join("\
_")||"none"),`${i}`}var vs=await _i(),_t=Di(new URLSearchParams(location.search),vs),Dt=new $e(document.querySelector("main")??document.body),
{layers:Fi}=_t,zi=0;function Hi(){clearTimeout(zi),zi=setTimeout(()=>{let r=Bi(new URLSearchParams(location.search),vs,Dt.
shownPositions,Fi);history.replaceState(null,"",r?`?${r}`:location.pathname)},300)}Dt.onRun=r=>{_t.layers&&(r.view.layers=
_t.layers),Dt.player||(r.view.alert||=_t.note),Hi()};Dt.onEvent=r=>{r.type!=="set"||!Array.isArray(r.value)||(Fi=r.value,
Hi())};Dt.open(vs,_t.positions);
/*! Bundled license information:

gifenc/dist/gifenc.esm.js:
  (*! gifenc
  The MIT License (MIT)
  Copyright (c) 2017 Matt DesLauriers
  
  Permission is hereby granted, free of charge, to any person obtaining a copy
  of this software and associated documentation files (the "Software"), to deal
  in the Software without restriction, including without limitation the rights
  to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
  copies of the Software, and to permit persons to whom the Software is
  furnished to do so, subject to the following conditions:
  
  The above copyright notice and this permission notice shall be included in all
  copies or substantial portions of the Software.
  
  THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
  EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
  MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT.
  IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
  DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR
  OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE
  OR OTHER DEALINGS IN THE SOFTWARE.
  
  *)
*/
